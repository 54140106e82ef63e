-- Opens a .gltf or .glb file and reads its accessors. As in the engine, buffers must be inside the file.
-- A fault is raised as an error that holds only its message.

local import = ...
local binary = import("mesh/binary")
local need = binary.need

local File = {}
File.__index = File

local FLOAT = 5126
local COMPONENT_SIZES = { [5121] = 1, [5123] = 2, [5125] = 4, [FLOAT] = 4 }

function File.open(bytes)
	local file, text = setmetatable({ buffers = {} }, File), bytes:gsub("^\239\187\191", "")
	if bytes:sub(1, 4) == "glTF" then
		local length = binary.unsigned(bytes, 12, 4)
		text, file.binary = bytes:sub(21, 20 + length), bytes:sub(29 + length)
	end
	file.json = core.parse_json(text)
	need(type(file.json) == "table", "not a glTF file")
	return file
end

-- An item of one of the document's lists, by its number from 0.
function File:entry(list_name, index)
	local list = self.json[list_name]
	return need(type(list) == "table" and type(index) == "number" and list[index + 1], "a missing item of " .. list_name)
end

local function buffer_bytes(file, index)
	local buffer = file:entry("buffers", index)
	if not file.buffers[buffer] then
		local encoded = buffer.uri and need(buffer.uri:match("^data:[^,]*;base64,(.*)"), "a buffer is in another file")
		file.buffers[buffer] = need(encoded and core.decode_base64(encoded) or file.binary, "a buffer has no data")
	end
	return file.buffers[buffer]
end

-- `source` has a bufferView, and may have a byteOffset.
local function read_view(file, source, component_type, count, width)
	local view = file:entry("bufferViews", source.bufferView)
	local bytes = buffer_bytes(file, view.buffer)
	local size = need(COMPONENT_SIZES[component_type], "an unknown component type")
	local start, stride = (view.byteOffset or 0) + (source.byteOffset or 0), view.byteStride or size * width
	need(stride >= size * width, "elements overlap")
	local numbers = {}
	for element = 0, count - 1 do
		for component = 0, width - 1 do
			local value = binary.unsigned(bytes, start + element * stride + component * size, size)
			numbers[#numbers + 1] = component_type == FLOAT and binary.float_of(value) or value
		end
	end
	return numbers
end

local function apply_sparse(file, accessor, width, numbers)
	local sparse = accessor.sparse
	local values = read_view(file, sparse.values, accessor.componentType, sparse.count, width)
	for at, element in ipairs(read_view(file, sparse.indices, sparse.indices.componentType, sparse.count, 1)) do
		need(element < accessor.count, "a sparse index is out of range")
		for component = 1, width do
			numbers[element * width + component] = values[(at - 1) * width + component]
		end
	end
end

-- The accessor's numbers as a flat list, `width` of them to an element. Integers are not normalized.
function File:accessor(index, width)
	local accessor = self:entry("accessors", index)
	need(accessor.count * width <= binary.MAX_NUMBERS, "the mesh is too large")
	local numbers = accessor.bufferView and read_view(self, accessor, accessor.componentType, accessor.count, width) or {}
	for at = #numbers + 1, accessor.count * width do
		numbers[at] = 0
	end
	if accessor.sparse then
		apply_sparse(self, accessor, width, numbers)
	end
	return numbers
end

return File

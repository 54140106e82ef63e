-- Reads the triangles of a .gltf or .glb file as the engine draws them: Z mirrored, and ten units to a node.
-- As in the engine, buffers must be inside the file.

local gltf = {}

local UNITS_PER_NODE = 10
local FLOAT, TRIANGLES = 5126, 4
local COMPONENT_SIZES = { [5121] = 1, [5123] = 2, [5125] = 4, [FLOAT] = 4 }
local MAX_DEPTH = 64
local MAX_NUMBERS = 3 * 2 ^ 21

local function need(value, problem)
	return value or error(problem, 0)
end

local function entry(list, index, what)
	return need(type(list) == "table" and type(index) == "number" and list[index + 1], "a missing " .. what)
end

local function read_unsigned(bytes, offset, size)
	need(offset >= 0 and offset + size <= #bytes, "the file is cut short")
	local value = 0
	for index = offset + size, offset + 1, -1 do
		value = value * 256 + bytes:byte(index)
	end
	return value
end

local function float_of(bits)
	local exponent, fraction = math.floor(bits / 2 ^ 23) % 256, bits % 2 ^ 23
	need(exponent < 255, "a position is not finite")
	local size = exponent == 0 and 0 or (fraction + 2 ^ 23) * 2 ^ (exponent - 150)
	return bits >= 2 ^ 31 and -size or size
end

local function buffer_bytes(file, index)
	local buffer = entry(file.json.buffers, index, "buffer")
	if not file.buffers[buffer] then
		local encoded = buffer.uri and need(buffer.uri:match("^data:[^,]*;base64,(.*)"), "a buffer is in another file")
		file.buffers[buffer] = need(encoded and core.decode_base64(encoded) or file.binary, "a buffer has no data")
	end
	return file.buffers[buffer]
end

-- The accessor's numbers as a flat list, `width` of them to an element.
local function read_accessor(file, index, width)
	local accessor = entry(file.json.accessors, index, "accessor")
	need(not accessor.sparse, "sparse accessors are not supported")
	local view = entry(file.json.bufferViews, accessor.bufferView, "buffer view")
	local bytes = buffer_bytes(file, view.buffer)
	local size = need(COMPONENT_SIZES[accessor.componentType], "an unknown component type")
	local start, stride = (view.byteOffset or 0) + (accessor.byteOffset or 0), view.byteStride or size * width
	need(stride >= size * width, "elements overlap")
	local numbers = {}
	for element = 0, accessor.count - 1 do
		for component = 0, width - 1 do
			local value = read_unsigned(bytes, start + element * stride + component * size, size)
			numbers[#numbers + 1] = accessor.componentType == FLOAT and float_of(value) or value
		end
	end
	return numbers
end

-- A point of the node's space, in the space of the node above it.
local function transform(node, point)
	local m = node.matrix
	if m then
		local function row(i)
			return m[i] * point.x + m[i + 4] * point.y + m[i + 8] * point.z + m[i + 12]
		end
		return vector.new(row(1), row(2), row(3))
	end
	local scale, turn, shift = node.scale or { 1, 1, 1 }, node.rotation or { 0, 0, 0, 1 }, node.translation or { 0, 0, 0 }
	local axis = vector.new(turn[1], turn[2], turn[3])
	point = vector.new(point.x * scale[1], point.y * scale[2], point.z * scale[3])
	local swing = vector.cross(axis, point) * 2
	return point + swing * turn[4] + vector.cross(axis, swing) + vector.new(shift[1], shift[2], shift[3])
end

local function add_primitive(mesh, file, primitive, chain)
	local numbers, first = read_accessor(file, primitive.attributes.POSITION, 3), #mesh.positions / 3
	for at = 1, #numbers, 3 do
		local point = vector.new(numbers[at], numbers[at + 1], numbers[at + 2])
		for depth = #chain, 1, -1 do
			point = transform(chain[depth], point)
		end
		table.insert_all(mesh.positions, { point.x / UNITS_PER_NODE, point.y / UNITS_PER_NODE, -point.z / UNITS_PER_NODE })
	end
	local indices = primitive.indices and read_accessor(file, primitive.indices, 1)
	for at = 3, indices and #indices or #numbers / 3, 3 do
		-- The mirror turns faces inside out, so their order is reversed too.
		for corner = at, at - 2, -1 do
			local index = indices and indices[corner] or corner - 1
			need(index < #numbers / 3, "an index is out of range")
			mesh.indices[#mesh.indices + 1] = first + index
		end
	end
	need(#mesh.positions <= MAX_NUMBERS and #mesh.indices <= MAX_NUMBERS, "the mesh is too large")
end

local function add_node(mesh, file, node, chain)
	need(#chain < MAX_DEPTH and not file.visited[node], "the nodes do not form a tree")
	chain[#chain + 1], file.visited[node] = node, true
	for _, primitive in ipairs(node.mesh and entry(file.json.meshes, node.mesh, "mesh").primitives or {}) do
		need((primitive.mode or TRIANGLES) == TRIANGLES, "only triangles are supported")
		add_primitive(mesh, file, primitive, chain)
	end
	for _, index in ipairs(node.children or {}) do
		add_node(mesh, file, entry(file.json.nodes, index, "node"), chain)
	end
	chain[#chain] = nil
end

local function open(bytes)
	local file, text = { buffers = {}, visited = {} }, bytes
	if bytes:sub(1, 4) == "glTF" then
		local length = read_unsigned(bytes, 12, 4)
		text, file.binary = bytes:sub(21, 20 + length), bytes:sub(29 + length)
	end
	file.json = core.parse_json(text)
	need(type(file.json) == "table", "not a glTF file")
	return file
end

local function read_mesh(bytes)
	local file, mesh, is_child = open(bytes), { positions = {}, indices = {} }, {}
	local nodes = file.json.nodes or {}
	for _, node in ipairs(nodes) do
		for _, index in ipairs(node.children or {}) do
			is_child[index + 1] = true
		end
	end
	-- The engine draws every root node, whatever the scenes say.
	for index, node in ipairs(nodes) do
		if not is_child[index] then
			add_node(mesh, file, node, {})
		end
	end
	return mesh
end

-- Returns {positions, indices}: flat lists in nodes, indices from 0. Or nil and a message.
function gltf.parse(bytes)
	local ok, result = pcall(read_mesh, bytes)
	if not ok then
		return nil, result
	end
	return result
end

return gltf

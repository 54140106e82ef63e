-- Reads the triangles of a .b3d file as the engine draws them on a node: not mirrored, and in the pose that is stored.

local import = ...
local binary = import("mesh/binary")
local transform = import("mesh/transform")
local need = binary.need

local b3d = {}

-- The engine takes one unit for a node, unless the model has keys or weights.
local UNITS_PER_NODE_IF_ANIMATED = 10
local MAX_DEPTH = 256

-- What is not read yet of a chunk: the bytes from the offset `at` up to `limit`.
local Chunk = {}
Chunk.__index = Chunk

function Chunk:has_more()
	return self.at < self.limit
end

-- Passes over some bytes, and returns their offset.
function Chunk:take(count)
	self.at = self.at + count
	need(self.at <= self.limit, "the file is cut short, or a chunk's length is wrong")
	return self.at - count
end

function Chunk:word()
	return binary.unsigned(self.bytes, self:take(4), 4)
end

function Chunk:floats(count)
	local values = {}
	for index = 1, count do
		values[index] = binary.float_of(self:word())
	end
	return values
end

function Chunk:skip_name()
	self:take((self.bytes:find("\0", self.at + 1, true) or math.huge) - self.at)
end

-- The tag and the contents of the next chunk in this one, or nil.
function Chunk:next()
	if self:has_more() then
		local start = self:take(4)
		local at = self:take(self:word())
		return self.bytes:sub(start + 1, start + 4), setmetatable({ bytes = self.bytes, at = at, limit = self.at }, Chunk)
	end
end

local function read_vertices(mesh, chunk, node)
	local flags, sets, set_size = chunk:word(), chunk:word(), chunk:word()
	need(sets <= 8 and set_size <= 4, "a vertex claims too many texture coordinates")
	local has_normals, has_colours = flags % 2, math.floor(flags / 2) % 2
	while chunk:has_more() do
		local point = node.place(vector.new(unpack(chunk:floats(3))))
		table.insert_all(mesh.positions, { point.x, point.y, point.z })
		chunk:take(4 * (3 * has_normals + 4 * has_colours + sets * set_size))
	end
end

local function read_triangles(mesh, chunk, node, first_vertex)
	chunk:take(4)
	while chunk:has_more() do
		local a, b, c = first_vertex + chunk:word(), first_vertex + chunk:word(), first_vertex + chunk:word()
		need(math.max(a, b, c) < #mesh.positions / 3, "an index is out of range")
		table.insert_all(mesh.indices, node.mirrors and { a, c, b } or { a, b, c })
	end
end

-- What a node can hold. Each gets the mesh so far, its chunk, and the node: {place, mirrors, depth}.
local READERS = {}

function READERS.MESH(mesh, chunk, node)
	local first_vertex = #mesh.positions / 3
	chunk:take(4)
	for tag, inner in chunk.next, chunk do
		if tag == "VRTS" then
			read_vertices(mesh, inner, node)
		elseif tag == "TRIS" then
			read_triangles(mesh, inner, node, first_vertex)
		end
	end
end

function READERS.BONE(mesh, chunk)
	while chunk:has_more() and not mesh.is_animated do
		chunk:take(4)
		mesh.is_animated = chunk:floats(1)[1] > 0
	end
end

function READERS.KEYS(mesh, chunk)
	mesh.is_animated = mesh.is_animated or (chunk:word() ~= 0 and chunk:has_more())
end

function READERS.NODE(mesh, chunk, parent)
	need(parent.depth < MAX_DEPTH, "nodes are nested too deeply")
	chunk:skip_name()
	local shift, scale = chunk:floats(3), chunk:floats(3)
	local w, x, y, z = unpack(chunk:floats(4))
	local length = math.sqrt(w * w + x * x + y * y + z * z)
	-- B3D's quaternions turn the other way than glTF's.
	local turn = length > 0 and { -x / length, -y / length, -z / length, w / length } or { 0, 0, 0, 1 }
	local node = {
		place = function(point) return parent.place(transform.apply(point, scale, turn, shift)) end,
		mirrors = parent.mirrors ~= (scale[1] * scale[2] * scale[3] < 0),
		depth = parent.depth + 1,
	}
	for tag, inner in chunk.next, chunk do
		if READERS[tag] then
			READERS[tag](mesh, inner, node)
		end
	end
end

local ROOT = { place = function(point) return point end, mirrors = false, depth = 0 }

-- Returns {positions, indices}: flat lists in nodes, indices from 0. Raises an error that says what is wrong.
function b3d.parse(bytes)
	need(bytes:sub(1, 4) == "BB3D", "not a B3D file")
	local mesh = { positions = {}, indices = {} }
	local _, file = setmetatable({ bytes = bytes, at = 0, limit = #bytes }, Chunk):next()
	file:take(4)
	for tag, chunk in file.next, file do
		if tag == "NODE" then
			READERS.NODE(mesh, chunk, ROOT)
		end
	end
	for index = 1, mesh.is_animated and #mesh.positions or 0 do
		mesh.positions[index] = mesh.positions[index] / UNITS_PER_NODE_IF_ANIMATED
	end
	return mesh
end

return b3d

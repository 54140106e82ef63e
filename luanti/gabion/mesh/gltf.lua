-- Reads the triangles of a .gltf or .glb file as the engine draws them: Z mirrored, and ten units to a node.
-- The engine applies skins, and no morph targets. It leaves out points, lines, strips and fans.

local import = ...
local binary = import("mesh/binary")
local File = import("mesh/gltf_file")
local transform = import("mesh/transform")
local need = binary.need

local gltf = {}

local UNITS_PER_NODE = 10
local TRIANGLES = 4
local MAX_DEPTH = 64
-- What rounding leaves of a zero, after a chain of rotations.
local NOISE = 1e-14

-- Applies the 4 × 4 matrix that `m` holds column by column, after its first `skipped` numbers.
local function by_matrix(m, skipped, point)
	local function row(i)
		return m[i] * point.x + m[i + 4] * point.y + m[i + 8] * point.z + m[i + 12]
	end
	return vector.new(row(skipped + 1), row(skipped + 2), row(skipped + 3))
end

-- A point of the node's space, in the space of the node above it.
local function to_parent(node, point)
	if node.matrix then
		return by_matrix(node.matrix, 0, point)
	end
	return transform.apply(point, node.scale or { 1, 1, 1 }, node.rotation or { 0, 0, 0, 1 },
		node.translation or { 0, 0, 0 })
end

local function to_world(file, node, point)
	for _ = 1, MAX_DEPTH do
		point, node = to_parent(node, point), file.parents[node]
		if not node then
			return point
		end
	end
	need(false, "the nodes do not form a tree")
end

-- Whether the node is scaled to a point or a line, which is how a model hides a part.
local function is_collapsed(file, node)
	local origin = to_world(file, node, vector.new(0, 0, 0))
	local function axis(x, y, z)
		return to_world(file, node, vector.new(x, y, z)) - origin
	end
	local x, y, z = axis(1, 0, 0), axis(0, 1, 0), axis(0, 0, 1)
	local area = vector.length(vector.cross(x, y)) + vector.length(vector.cross(y, z)) + vector.length(vector.cross(z, x))
	local size = vector.length(x) + vector.length(y) + vector.length(z)
	return area <= NOISE * size * (size + vector.length(origin))
end

-- A function from a vertex's point, and its number from 0, to where its joints put it.
local function skinning(file, skin, attributes)
	local unbind = skin.inverseBindMatrices and file:accessor(skin.inverseBindMatrices, 16)
	local sets = {}
	while attributes["JOINTS_" .. #sets] do
		local joints, weights = attributes["JOINTS_" .. #sets], attributes["WEIGHTS_" .. #sets]
		sets[#sets + 1] = { joints = file:accessor(joints, 4), weights = file:accessor(weights, 4) }
	end
	return function(point, vertex)
		local sum, total = vector.new(0, 0, 0), 0
		for _, set in ipairs(sets) do
			for at = 4 * vertex + 1, 4 * vertex + 4 do
				local joint, weight = set.joints[at], set.weights[at]
				if need(joint and weight, "a vertex has no joints") > 0 then
					local unbound = unbind and by_matrix(unbind, 16 * joint, point) or point
					sum = sum + to_world(file, file:entry("nodes", skin.joints[joint + 1]), unbound) * weight
					total = total + weight
				end
			end
		end
		return total > 0 and sum / total or point
	end
end

local function add_primitive(mesh, file, node, primitive)
	local numbers, first = file:accessor(primitive.attributes.POSITION, 3), #mesh.positions / 3
	local skinned = node.skin and skinning(file, file:entry("skins", node.skin), primitive.attributes)
	for at = 1, #numbers, 3 do
		local point = vector.new(numbers[at], numbers[at + 1], numbers[at + 2])
		point = skinned and skinned(point, (at - 1) / 3) or to_world(file, node, point)
		table.insert_all(mesh.positions, { point.x / UNITS_PER_NODE, point.y / UNITS_PER_NODE, -point.z / UNITS_PER_NODE })
	end
	local indices = primitive.indices and file:accessor(primitive.indices, 1)
	for at = 3, indices and #indices or #numbers / 3, 3 do
		-- The mirror turns faces inside out, so their order is reversed too.
		for corner = at, at - 2, -1 do
			local index = indices and indices[corner] or corner - 1
			need(index < #numbers / 3, "an index is out of range")
			mesh.indices[#mesh.indices + 1] = first + index
		end
	end
	need(#mesh.positions <= binary.MAX_NUMBERS and #mesh.indices <= binary.MAX_NUMBERS, "the mesh is too large")
end

local function find_parents(file)
	local parents = {}
	for _, node in ipairs(file.json.nodes or {}) do
		for _, index in ipairs(node.children or {}) do
			local child = file:entry("nodes", index)
			need(not parents[child], "the nodes do not form a tree")
			parents[child] = node
		end
	end
	return parents
end

-- Returns {positions, indices}: flat lists in nodes, indices from 0. Raises an error that says what is wrong.
function gltf.parse(bytes)
	local file, mesh = File.open(bytes), { positions = {}, indices = {} }
	file.parents = find_parents(file)
	-- The engine draws every node, whatever the scenes say.
	for _, node in ipairs(file.json.nodes or {}) do
		local is_shown = node.mesh and (node.skin or not is_collapsed(file, node))
		for _, primitive in ipairs(is_shown and file:entry("meshes", node.mesh).primitives or {}) do
			if primitive.attributes.POSITION and (primitive.mode or TRIANGLES) == TRIANGLES then
				add_primitive(mesh, file, node, primitive)
			end
		end
	end
	return mesh
end

return gltf

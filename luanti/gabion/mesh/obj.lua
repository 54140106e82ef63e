-- Reads the triangles of an OBJ file as the engine draws them: X mirrored, and polygons split into fans.

local obj = {}

local function read_vertex(mesh, words)
	local x, y, z = words:match("^(%S+)%s+(%S+)%s+(%S+)")
	x, y, z = tonumber(x or ""), tonumber(y or ""), tonumber(z or "")
	if not (x and y and z and math.abs(x) + math.abs(y) + math.abs(z) < math.huge) then
		return "a vertex needs three finite numbers"
	end
	local positions = mesh.positions
	local count = #positions
	positions[count + 1], positions[count + 2], positions[count + 3] = -x, y, z
end

local function read_face(mesh, words)
	local vertex_count, corners = #mesh.positions / 3, {}
	for word in words:gmatch("%S+") do
		local number = tonumber(word:match("^%-?%d+") or 0)
		local index = number < 0 and vertex_count + number or number - 1
		if index < 0 or index >= vertex_count then
			return ("a face names vertex %q, and there are %d"):format(word, vertex_count)
		end
		corners[#corners + 1] = index
	end
	-- Old versions of Blender write a loose edge as a face of two corners.
	if #corners < 2 then
		return "a face needs three corners"
	end
	local indices = mesh.indices
	for last = 3, #corners do
		local count = #indices
		-- The mirror turns faces inside out, so their order is reversed too.
		indices[count + 1], indices[count + 2], indices[count + 3] = corners[1], corners[last], corners[last - 1]
	end
end

local READERS = { v = read_vertex, f = read_face }

-- Returns {positions, indices}: flat lists in nodes, indices from 0. Raises an error that says what is wrong.
function obj.parse(text)
	local mesh, line_number = { positions = {}, indices = {} }, 0
	text = text:gsub("^\239\187\191", ""):gsub("\r\n?", "\n")
	for line in (text .. "\n"):gmatch("([^\n]*)\n") do
		line_number = line_number + 1
		local keyword, words = line:match("^%s*(%S+)%s*([^#]*)")
		local problem = READERS[keyword] and READERS[keyword](mesh, words)
		if problem then
			error(("line %d: %s"):format(line_number, problem), 0)
		end
	end
	return mesh
end

return obj

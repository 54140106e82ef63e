-- Predicts from a model where a falling probe lands, and checks it. It shares no code with the mod.

local t = ...
local mesh = {}

-- The faces of an OBJ file with convex faces, in the engine's space.
function mesh.read(path, scale)
	local vertices, faces = {}, {}
	for line in t.read(path):gmatch("[^\n]+") do
		local words = line:split(" ")
		if words[1] == "v" then
			vertices[#vertices + 1] = vector.new(-tonumber(words[2]), tonumber(words[3]), tonumber(words[4])) * (scale or 1)
		elseif words[1] == "f" then
			faces[#faces + 1] = {}
			for index = 2, #words do
				faces[#faces][index - 1] = vertices[tonumber(words[index]:match("%d+"))]
			end
		end
	end
	return faces
end

local function map(faces, move)
	local moved = {}
	for index, face in ipairs(faces) do
		moved[index] = {}
		for corner, point in ipairs(face) do
			moved[index][corner] = move(point)
		end
	end
	return moved
end

-- From the API reference: facedir / 4 gives the top's direction, and facedir_to_dir the back's.
local TOPS = { [0] = { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, -1 }, { 1, 0, 0 }, { -1, 0, 0 }, { 0, -1, 0 } }

function mesh.turn(point, facedir)
	local top, back = vector.new(unpack(TOPS[math.floor(facedir / 4)])), vector.copy(core.facedir_to_dir(facedir))
	return vector.cross(top, back) * point.x + top * point.y + back * point.z
end

local FLOOR = -6.5

local function face_height(face, x, z)
	local normal = vector.cross(face[2] - face[1], face[3] - face[1])
	if math.abs(normal.y) < 1e-9 then
		return FLOOR
	end
	for index, a in ipairs(face) do
		local b = face[index % #face + 1]
		if ((b.z - a.z) * (x - a.x) - (b.x - a.x) * (z - a.z)) * normal.y < 0 then
			return FLOOR
		end
	end
	return face[1].y - (normal.x * (x - face[1].x) + normal.z * (z - face[1].z)) / normal.y
end

local function height(faces, x, z)
	local highest = FLOOR
	for _, face in ipairs(faces) do
		highest = math.max(highest, face_height(face, x, z))
	end
	return highest
end

-- The height at a point, if it is the same all round: at an edge, a probe may rightly land on either side.
local function level_height(faces, x, z)
	local middle, reach = height(faces, x, z), t.PROBE_RADIUS + 0.07
	for corner = 0, 3 do
		local other = height(faces, x + (corner % 2 * 2 - 1) * reach, z + (corner < 2 and -reach or reach))
		if math.abs(other - middle) > 0.01 then
			return nil
		end
	end
	return middle
end

local function plan_drops(drops, faces, pos, facedir)
	local turned = map(faces, function(point) return mesh.turn(point, facedir) end)
	local mirrored = map(faces, function(p) return mesh.turn(vector.new(-p.x, p.y, p.z), facedir) end)
	local hits, telling = 0, 0
	t.each_position(vector.new(-3.1, 0, -3.1), vector.new(3.2, 0, 3.2), 0.7, function(at)
		local expected, mistaken = level_height(turned, at.x, at.z), height(mirrored, at.x, at.z)
		if expected and (expected > FLOOR or mistaken > FLOOR) then
			drops[#drops + 1] = { from = vector.offset(pos + at, 0, 5, 0), expected = pos.y + expected, facedir = facedir }
			hits = hits + (expected > FLOOR and 1 or 0)
			telling = telling + (math.abs(expected - mistaken) > 0.2 and 1 or 0)
		end
	end)
	assert(hits >= 3 and telling >= 1, "these probes would not notice a mirrored object")
end

-- Places the node in each rotation over a floor, drops probes on it, and compares. Returns the positions.
function mesh.check_resting(name, faces, facedirs)
	local drops, starts, positions, worst = {}, {}, {}, 0
	for index, facedir in ipairs(facedirs) do
		local pos = t.plot()
		t.fill(vector.offset(pos, -4, -7, -4), vector.offset(pos, 4, -7, 4), "gabion_test:stone")
		assert(gabion.place_node(pos, { name = name, param2 = facedir }))
		plan_drops(drops, faces, pos, facedir)
		positions[index] = pos
	end
	for index, drop in ipairs(drops) do
		starts[index] = drop.from
	end
	for index, actual in ipairs(t.drop(starts)) do
		local drop = drops[index]
		worst = math.max(worst, math.abs(actual - drop.expected))
		assert(worst < 0.06, ("facedir %d: a probe from %s rests at %.3f, not %.3f"):format(drop.facedir,
			core.pos_to_string(drop.from), actual, drop.expected))
	end
	t.say("     %d probes on %d rotations, worst error %.3f nodes", #drops, #facedirs, worst)
	return positions
end

mesh.LOOKOUT = core.get_modpath("gabion") .. "/models/gabion_lookout.obj"

return mesh

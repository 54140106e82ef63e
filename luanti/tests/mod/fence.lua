-- What the tests of fences share: building one, a player to see it, and reading what is drawn.

local t = ...
local kit = {}

function kit.build(from, to)
	for _, pos in ipairs({ from, to }) do
		assert(gabion.fence.get_pole(pos) or gabion.place_node(pos, { name = "gabion:pole" }))
	end
	assert(gabion.fence.connect(from, to))
end

-- A level span along X through the middle of a new plot.
function kit.straight()
	local middle = t.plot()
	local from, to = vector.offset(middle, -5, 0, 0), vector.offset(middle, 5, 0, 0)
	kit.build(from, to)
	return middle, from, to
end

local visitor
local get_connected_players = core.get_connected_players

function core.get_connected_players()
	local players = get_connected_players()
	players[#players + 1] = visitor
	return players
end

-- Has a stand-in for a player connect, 5 nodes above pos, and returns it. With no pos, it leaves.
function kit.watch(pos)
	visitor = pos and t.player("visitor")
	if visitor then
		local player = visitor
		player.pos, player.hp = vector.offset(pos, 0, 5, 0), 20
		function player.get_luaentity() end
		function player.get_hp() return player.hp end
		function player.set_hp(_, hp, reason) player.hp, player.reason = hp, reason end
		function player.get_properties() return { collisionbox = { -0.3, 0, -0.3, 0.3, 1.7, 0.3 } } end
	end
	return visitor
end

-- The lines, each {from, to, object}, that entities draw in the plot around middle.
function kit.drawn(middle)
	local lines = {}
	for _, object in ipairs(core.get_objects_in_area(vector.subtract(middle, 8.5), vector.add(middle, 7.5))) do
		local length = object:get_luaentity().name == "gabion:cable_stretch" and object:get_properties().visual_size.z
		if length and length > 0 then
			local half = vector.rotate(vector.new(0, 0, length / 2), object:get_rotation())
			lines[#lines + 1] = { from = object:get_pos() - half, to = object:get_pos() + half, object = object }
		end
	end
	return lines
end

function kit.drawn_length(middle)
	local length = 0
	for _, line in ipairs(kit.drawn(middle)) do
		length = length + vector.distance(line.from, line.to)
	end
	return length
end

-- Writes a node as a VoxelManip does, with no callbacks.
function kit.overwrite(pos, name)
	local manip = VoxelManip(pos, pos)
	manip:set_node_at(pos, { name = name })
	manip:write_to_map()
end

local RADIUS = 0.02
-- How far a box may be from the line that is drawn: the rounding, a slice, half the cable's width and the probe.
local SLACK = 1 / 8 + 1 / 16 + 1 / 32 + RADIUS

-- The height that a thin probe stops at, falling from each point; or false if it falls 2 nodes.
local function stops(points)
	local probes, heights = {}, {}
	for index, point in ipairs(points) do
		probes[index] = t.probe(point, vector.new(0, -4, 0), RADIUS)
	end
	for index, probe in ipairs(probes) do
		t.wait_for("a probe to fall", function()
			heights[index] = probe:get_luaentity().collided and probe:get_pos().y - RADIUS or false
			return heights[index] or probe:get_pos().y < points[index].y - 2
		end)
		probe:remove()
	end
	return heights
end

local function is_near_line(point, lines)
	for _, line in ipairs(lines) do
		for step = 0, 200 do
			local off = vector.apply(line.from + (line.to - line.from) * (step / 200) - point, math.abs)
			if math.max(off.x, off.y, off.z) <= SLACK + 0.02 then
				return true
			end
		end
	end
	return false
end

-- Drops probes on the level cable around a gap, from under the cable above it. Both bent tips must stop one, and
-- nothing may where no cable is drawn.
function kit.check_bends(middle, gap)
	local lines, points, tips = {}, {}, {}
	for _, line in ipairs(kit.drawn(middle)) do
		lines[#lines + 1] = math.max(line.from.y, line.to.y) < gap.y + 0.6 and line or nil
	end
	for index, line in ipairs(lines) do
		for _, point in ipairs({ line.from, line.to }) do
			local is_tip = vector.distance(point, gap) < 2.2
			for other_index, other in ipairs(lines) do
				local distance = math.min(vector.distance(point, other.from), vector.distance(point, other.to))
				is_tip = is_tip and (other_index == index or distance > 0.01)
			end
			tips[#tips + 1] = is_tip and point or nil
		end
	end
	t.equal(#tips, 2, "loose ends")
	for index, tip in ipairs(tips) do
		points[index] = vector.new(tip.x, gap.y + 0.75, tip.z)
	end
	t.each_position(vector.offset(gap, -1.2, 0.75, -1.2), vector.offset(gap, 1.21, 0.75, 1.21), 0.15, function(point)
		points[#points + 1] = point
	end)
	for index, height in ipairs(stops(points)) do
		local point, tip = points[index], tips[index]
		if tip then
			assert(height and height >= tip.y, "a probe fell through the tip at " .. core.pos_to_string(tip))
		end
		assert(not height or is_near_line(vector.new(point.x, height, point.z), lines),
			"a probe stopped where no cable is drawn, under " .. core.pos_to_string(point))
	end
end

return kit

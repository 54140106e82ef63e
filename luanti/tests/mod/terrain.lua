-- What the tests of paths share: nodes of a few shapes, and a plain check of a path against the map itself.

local t = ...

local terrain = { WATER = "gabion_test:water", SLAB = "gabion_test:slab", DOOR = "gabion_test:door" }

local CUBE = { -0.5, -0.5, -0.5, 0.5, 0.5, 0.5 }
-- By name and param2, written out so that the check shares no turning with the mod.
local BOXES = {
	[terrain.SLAB] = { [0] = { -0.5, -0.5, -0.5, 0.5, 0, 0.5 }, [20] = { -0.5, 0, -0.5, 0.5, 0.5, 0.5 } },
	[terrain.DOOR] = { [0] = { -0.5, -0.5, -0.5, 0.5, 1.5, -0.375 }, [1] = { -0.5, -0.5, -0.5, -0.375, 1.5, 0.5 } },
}
for name, boxes in pairs(BOXES) do
	core.register_node(name, { paramtype2 = "facedir", collision_box = { type = "fixed", fixed = boxes[0] } })
end
terrain.CLUTTER = {
	{ name = "gabion_test:stone" }, { name = "gabion_test:stone" }, { name = terrain.SLAB },
	{ name = terrain.SLAB, param2 = 20 }, { name = terrain.DOOR }, { name = terrain.DOOR, param2 = 1 },
}

for name, kind in pairs({ [terrain.WATER] = "source", [terrain.WATER .. "_flowing"] = "flowing" }) do
	core.register_node(name, {
		walkable = false,
		buildable_to = true,
		liquidtype = kind,
		paramtype2 = kind == "flowing" and "flowingliquid" or "none",
		liquid_alternative_source = terrain.WATER,
		liquid_alternative_flowing = terrain.WATER .. "_flowing",
		groups = { water = 3, liquid = 3 },
	})
end

-- The box of the node at pos that bars an agent; for one that swims, all but water does.
function terrain.box_at(pos, swims)
	local node = core.get_node(pos)
	local is_free = swims and core.get_item_group(node.name, "water") > 0
		or not swims and node.name ~= "ignore" and not core.registered_nodes[node.name].walkable
	local box = not is_free and (not swims and BOXES[node.name] and BOXES[node.name][node.param2] or CUBE)
	if box then
		return vector.offset(pos, box[1], box[2], box[3]), vector.offset(pos, box[4], box[5], box[6])
	end
end

-- Whether the segment has a point in the box: exact, so that it misses no clipped corner.
local function meets_box(from, to, low, high)
	local enter, leave = 0, 1
	for _, axis in ipairs({ "x", "y", "z" }) do
		local run = to[axis] - from[axis]
		if run ~= 0 then
			local a, b = (low[axis] - from[axis]) / run, (high[axis] - from[axis]) / run
			enter, leave = math.max(enter, math.min(a, b)), math.min(leave, math.max(a, b))
		elseif from[axis] < low[axis] or from[axis] > high[axis] then
			return false
		end
	end
	return enter <= leave
end

local function ball_meets_box(from, to, radius, low, high)
	local samples = math.ceil(vector.distance(from, to) * 50) + 1
	for index = 0, samples do
		local point = from + (to - from) * (index / samples)
		if vector.distance(point, vector.combine(vector.combine(point, low, math.max), high, math.min)) < radius then
			return true
		end
	end
	return false
end

-- The position of a node that the agent is more than `depth` deep in, somewhere on a straight way; or nil.
function terrain.obstacle(from, to, agent, depth)
	local radius = agent.radius and math.max(agent.radius - depth, 0) or 0
	local size = vector.new(agent.width or 0, agent.height or 0, agent.width or 0)
	local half = vector.apply(size, function(side) return radius > 0 and radius or side / 2 - depth end)
	local low, high = vector.sort(from, to)
	local found
	t.each_position(vector.round(vector.subtract(low - half, 1)), vector.round(high + half), 1, function(pos)
		local min, max = terrain.box_at(pos, agent.through)
		local is_near = min and meets_box(from, to, min - half, max + half)
		if is_near and (radius == 0 or ball_meets_box(from, to, radius, min, max)) then
			found = pos
		end
	end)
	return found
end

-- An end may be as deep in a box as the engine's rounding leaves an entity.
terrain.END_DEPTH = 1 / 255

function terrain.assert_clear(points, from, to, agent)
	assert(vector.distance(points[1], from) + vector.distance(points[#points], to) < 1e-3, "the path has other ends")
	for index = 2, #points do
		local depth = (index == 2 or index == #points) and terrain.END_DEPTH or 1e-5
		local obstacle = terrain.obstacle(points[index - 1], points[index], agent or {}, depth)
		if obstacle then
			error(("the leg from %s to %s takes %s into %s"):format(tostring(points[index - 1]), tostring(points[index]),
				core.write_json(agent), tostring(obstacle)), 2)
		end
	end
end

function terrain.length_of(points)
	local length = 0
	for index = 2, #points do
		length = length + vector.distance(points[index - 1], points[index])
	end
	return length
end

-- Calls request(..., callback), and returns what the callback gets.
function terrain.await(request, ...)
	local arguments, answer = { ... }, nil
	arguments[#arguments + 1] = function(...) answer = { ... } end
	request(unpack(arguments))
	assert(not answer, "the callback must run in a later step")
	t.wait_for("a path", function() return answer end)
	return answer[1], answer[2]
end

function terrain.random_point(random, middle, spread)
	return vector.apply(middle, function(value) return value + random:next(-spread * 40, spread * 40) / 40 end)
end

return terrain

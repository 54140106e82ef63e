-- The engine's 24 node rotations: a turn about +Y, then a tilt that sends +Y along one of six axes.

local rotation = {}

local TILTS = {
	[0] = function(x, y, z) return x, y, z end,
	function(x, y, z) return x, -z, y end,
	function(x, y, z) return x, z, -y end,
	function(x, y, z) return y, -x, z end,
	function(x, y, z) return -y, x, z end,
	function(x, y, z) return -x, -y, z end,
}

local FACEDIR_OF_WALLMOUNTED = { [0] = 20, 0, 17, 15, 8, 6, 21, 1 }

-- For each paramtype2 that turns collision boxes: how many rotations it has, and where its colour begins.
local KINDS = {
	facedir = { count = 24, modulus = 32 },
	wallmounted = { count = 6, modulus = 8, facedirs = FACEDIR_OF_WALLMOUNTED },
}
KINDS.colorfacedir, KINDS.colorwallmounted = KINDS.facedir, KINDS.wallmounted
-- 5.6 does not know 4dir, and leaves such a node unturned.
if core.dir_to_fourdir then
	KINDS["4dir"] = { count = 4, modulus = 4 }
	KINDS.color4dir = KINDS["4dir"]
end
-- With wallmounted_rotate_vertical, from 5.9 on, there is a second way to hang on a ceiling and to stand on a floor.
local TWICE_VERTICAL = { count = 8, modulus = 8, facedirs = FACEDIR_OF_WALLMOUNTED }

local function kind_of(name)
	local def = core.registered_nodes[name]
	local kind = def and KINDS[def.paramtype2]
	local is_twice = kind == KINDS.wallmounted and def.wallmounted_rotate_vertical and core.features.wallmounted_rotate
	return is_twice and TWICE_VERTICAL or kind
end

function rotation.can_turn(name)
	return kind_of(name) ~= nil
end

function rotation.apply(facedir, point)
	local x, y, z = point.x, point.y, point.z
	for _ = 1, facedir % 4 do
		x, z = z, -x
	end
	return vector.new(TILTS[math.floor(facedir / 4)](x, y, z))
end

local AXES = { x = vector.new(1, 0, 0), y = vector.new(0, 1, 0), z = vector.new(0, 0, 1) }

function rotation.undo(facedir, point)
	local before = vector.new(0, 0, 0)
	for name, axis in pairs(AXES) do
		before[name] = vector.dot(rotation.apply(facedir, axis), point)
	end
	return before
end

-- The facedir by which the engine turns this node's boxes.
function rotation.facedir_of(node)
	local kind = kind_of(node.name)
	if not kind then
		return 0
	end
	local turn = (node.param2 or 0) % kind.modulus
	return kind.facedirs and kind.facedirs[turn] or turn % 24
end

-- The param2 of each other rotation of the node, in the order that they follow it, with its colour kept.
function rotation.following(node)
	local kind, params = kind_of(node.name), {}
	for step = 1, kind and kind.count - 1 or 0 do
		local turn = node.param2 % kind.modulus
		params[step] = node.param2 - turn + (turn + step) % kind.count
	end
	return params
end

-- Whether the engine turns a node on a ceiling or a floor by a quarter, for a placer who faces this way.
local function is_placed_across(drawtype, facing, is_on_ceiling)
	if drawtype == "torchlike" then
		return (facing.x * facing.z >= 0) ~= is_on_ceiling
	elseif drawtype == "signlike" then
		return math.abs(facing.x) < math.abs(facing.z)
	end
	return math.abs(facing.x) > math.abs(facing.z)
end

-- The param2 that the engine gives a node when it is placed with none asked for.
function rotation.when_placed(name, placer, pointed_thing)
	local kind, placer_pos = kind_of(name), placer and placer:get_pos()
	local facing = placer_pos and vector.subtract(pointed_thing.above, placer_pos)
	if not (kind and kind.facedirs) then
		return kind and facing and core.dir_to_facedir(facing) or 0
	end
	local wall = core.dir_to_wallmounted(vector.subtract(pointed_thing.under, pointed_thing.above))
	local is_across = kind == TWICE_VERTICAL and wall <= 1 and facing
		and is_placed_across(core.registered_nodes[name].drawtype, facing, wall == 0)
	return is_across and wall + 6 or wall
end

return rotation

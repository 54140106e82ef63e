-- The live spaces of the queries that name no area. Those with the same rules share one.

local import = ...
local changes = import("path/changes")
local Space = import("path/space")
local world = import("world")

local commons = {}

-- The map is split into districts of this side. Its space is twice as wide, to hold any query whose middle it has.
local DISTRICT = 2048
-- A space is given up when it has this many blocks, of 1 to 30 KiB, or has been unused for so many seconds.
local MAX_BLOCKS, IDLE_SECONDS = 8192, 60
-- Where the engine does not announce every change, a query reads blocks again that are so many microseconds old.
local BLOCK_LIFETIME = not changes.hears_all and 60e6 or nil

local spaces = {}

local function give_up(key)
	spaces[key].is_given_up = true
	spaces[key]:follow_map(false)
	spaces[key] = nil
end

-- Keeps a space from being given up for now. Returns false if it is too late.
function commons.keep(space)
	space.is_in_use = true
	return not space.is_given_up
end

local function sweep()
	for key, space in pairs(spaces) do
		if not space.is_in_use then
			give_up(key)
		end
		space.is_in_use = false
	end
	core.after(IDLE_SECONDS, sweep)
end
core.after(IDLE_SECONDS, sweep)

function commons.space_for(query, rules)
	local middle = vector.round((query.low + query.high) / (2 * DISTRICT)) * DISTRICT
	local key = ("%s %d %d %d"):format(rules.key, middle.x, middle.y, middle.z)
	if spaces[key] and spaces[key].block_count > MAX_BLOCKS then
		give_up(key)
	end
	if not spaces[key] then
		local low, high = vector.subtract(middle, DISTRICT), vector.add(middle, DISTRICT - 1)
		spaces[key] = Space.new(world.clamp(low, world.LIMIT), world.clamp(high, world.LIMIT), rules)
		spaces[key].lifetime = BLOCK_LIFETIME
		spaces[key]:follow_map(true)
	end
	commons.keep(spaces[key])
	return spaces[key]
end

return commons

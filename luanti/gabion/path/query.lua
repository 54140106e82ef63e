-- Turns a call's arguments into a query for path/trip.lua.

local import = ...
local check = import("check")
local world = import("world")

local query = { MAX_SIZE = 16 }

local MAX_VOLUME = 256 ^ 3
local MAX_SIDE = 2048
local DEFAULT_MARGIN = 16
-- How far along each axis a partial path looks for a far goal. The time to read the map grows with its cube.
local HORIZON = 64
-- With this much all round that, the area is within its limit.
local MAX_PARTIAL_MARGIN = 95

-- A box or a ball. Its reach is the most that it extends from its middle, along an axis.
function query.new_agent(width, height, depth, radius)
	local reach = math.max(width, height, depth) / 2 + radius
	return { width = width, height = height, depth = depth, radius = radius, reach = reach }
end

query.POINT = query.new_agent(0, 0, 0, 0)

-- The size that the options give, or else `default`.
function query.agent(options, default)
	local radius = check.number(options.radius or 0, 0, query.MAX_SIZE / 2, "options.radius")
	if options.width == nil and options.height == nil then
		return options.radius and query.new_agent(0, 0, 0, radius) or default or query.POINT
	end
	local other_side = options.radius and 2 * radius or options.width or options.height
	local width = check.number(options.width or other_side, 0, query.MAX_SIZE, "options.width")
	local height = check.number(options.height or other_side, 0, query.MAX_SIZE, "options.height")
	return query.new_agent(width, height, width, 0)
end

function query.margin(options)
	return check.integer(options.search_distance or DEFAULT_MARGIN, 0, MAX_SIDE, "options.search_distance")
end

-- Returns the corners, brought inside the map.
function query.box(low, high)
	local size = vector.add(high - low, 1)
	if size.x * size.y * size.z > MAX_VOLUME or math.max(size.x, size.y, size.z) > MAX_SIDE then
		check.fail("an area of %d x %d x %d nodes is too large: the limits are %d nodes, and %d a side",
			size.x, size.y, size.z, MAX_VOLUME, MAX_SIDE)
	end
	return world.clamp(low, world.LIMIT), world.clamp(high, world.LIMIT)
end

local function new_query(from, to, options, default_agent)
	return {
		from = check.position(from, "from"),
		to = check.position(to, "to"),
		agent = query.agent(options, default_agent),
		snap = check.number(options.snap or 0, 0, MAX_SIDE, "options.snap"),
		partial = check.optional(options.partial, "boolean", "options.partial", false),
	}
end

-- A query that may use all of a space.
function query.within(space, from, to, options, default_agent)
	local made = new_query(from, to, options, default_agent)
	made.low, made.high = space.low, space.high
	return made
end

-- A query that may use the map around its ends.
function query.around(from, to, options, default_agent)
	local made = new_query(from, to, options, default_agent)
	local margin = math.min(query.margin(options), made.partial and MAX_PARTIAL_MARGIN or MAX_SIDE)
	local way = made.to - made.from
	local longest = math.max(math.abs(way.x), math.abs(way.y), math.abs(way.z))
	made.is_far = made.partial and longest > HORIZON
	local aim = made.is_far and made.from + way * (HORIZON / longest) or made.to
	local low, high = vector.sort(vector.round(made.from), vector.round(aim))
	made.low, made.high = query.box(vector.subtract(low, margin), vector.add(high, margin))
	return made
end

return query

-- The public calls for paths.

local import = ...
local changes = import("path/changes")
local check = import("check")
local commons = import("path/commons")
local ends = import("path/ends")
local new_follower = import("path/follower")
local query = import("path/query")
local queue = import("path/queue")
local rules = import("path/rules")
local Space = import("path/space")
local trip = import("path/trip")

local api = {}

local function names(text)
	return text:split(" ")
end

local SIZE, RULES = "radius width height", "through avoid"
local OPTIONS = {
	query = names(SIZE .. " snap partial search_distance " .. RULES),
	follower = names("speed search_distance " .. RULES),
	area = names(SIZE .. " live " .. RULES),
	area_query = names(SIZE .. " snap partial"),
	area_follower = names("speed"),
	size = names(SIZE),
}

local function check_map_is_there()
	if core.get_current_modname() then
		check.fail("the map cannot be read while mods load")
	end
end

local function request(space, made, callback)
	check.type(callback, "function", "callback")
	return queue.add(function(pause) return trip.find(space, made, pause) end, callback), space
end

local function request_in_commons(made, its_rules, callback)
	return request(commons.space_for(made, its_rules), made, callback)
end

function api.find_path(from, to, options)
	options = check.options_or_warn(options, OPTIONS.query, "gabion.find_path")
	local made = query.around(from, to, options)
	check_map_is_there()
	local space = Space.new(made.low, made.high, rules.of(options))
	local points, status = trip.find(space, made, Space.at_once)
	space.native:close()
	return points, status
end

function api.request_path(from, to, options, callback)
	options = check.options(options, OPTIONS.query, "gabion.request_path")
	return (request_in_commons(query.around(from, to, options), rules.of(options), callback))
end

function api.new_follower(object, options)
	options = check.options(options, OPTIONS.follower, "gabion.new_follower")
	local its_rules = rules.of(options)
	query.margin(options)
	return new_follower(object, options, function(from, to, its_options, agent, callback)
		return request_in_commons(query.around(from, to, its_options, agent), its_rules, callback)
	end)
end

local function new_area(space, agent)
	local area = {}

	local function request_in_area(from, to, options, its_agent, callback)
		return request(space, query.within(space, from, to, options, its_agent), callback)
	end

	function area.update(_, minp, maxp)
		space:outdate_all(check.node_position(minp, "minp"), check.node_position(maxp, "maxp"))
		if not space:is_live() then
			space:prepare_all(agent, Space.at_once)
		end
	end

	function area.rebake()
		space:outdate_all(space.low, space.high)
		space:prepare_all(agent, Space.at_once)
	end

	function area.find_path(_, from, to, options)
		options = check.options_or_warn(options, OPTIONS.area_query, "area:find_path")
		changes.deliver()
		return trip.find(space, query.within(space, from, to, options, agent), Space.at_once)
	end

	function area.request_path(_, from, to, options, callback)
		options = check.options(options, OPTIONS.area_query, "area:request_path")
		return (request_in_area(from, to, options, agent, callback))
	end

	function area.new_follower(_, object, options)
		return new_follower(object, check.options(options, OPTIONS.area_follower, "area:new_follower"), request_in_area)
	end

	function area.nearest_free(_, pos, options)
		options = check.options_or_warn(options, OPTIONS.size, "area:nearest_free")
		changes.deliver()
		return ends.nearest_free(space, query.agent(options, agent), check.position(pos, "pos"))
	end

	return area
end

function api.bake_area(minp, maxp, options)
	options = check.options_or_warn(options, OPTIONS.area, "gabion.bake_area")
	local low, high = query.box(vector.sort(check.node_position(minp, "minp"), check.node_position(maxp, "maxp")))
	local agent, is_live = query.agent(options), check.optional(options.live, "boolean", "options.live", false)
	check_map_is_there()
	local space = Space.new(low, high, rules.of(options))
	if is_live then
		space:follow_map(true)
		queue.add(function(pause) space:prepare_all(agent, pause) end, function() end)
	else
		space:prepare_all(agent, Space.at_once)
	end
	return new_area(space, agent)
end

return api

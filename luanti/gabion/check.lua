-- Argument checks for the public calls. Each raises an error that names the argument.

local check = {}

-- Positions past this wrap around in the engine's 16 bits.
local MAX_COORDINATE = 32767

function check.fail(format, ...)
	error("gabion: " .. format:format(...), 0)
end

function check.type(value, expected, name)
	if type(value) ~= expected then
		check.fail("%s must be a %s, not %s", name, expected, type(value))
	end
	return value
end

function check.optional(value, expected, name, default)
	if value == nil then
		return default
	end
	return check.type(value, expected, name)
end

function check.number(value, low, high, name)
	if type(value) ~= "number" or value ~= value or value < low or value > high then
		check.fail("%s must be a number from %s to %s", name, low, high)
	end
	return value
end

function check.integer(value, low, high, name)
	if check.number(value, low, high, name) % 1 ~= 0 then
		check.fail("%s must be a whole number", name)
	end
	return value
end

-- Returns a copy, as a vector.
function check.position(value, name)
	check.type(value, "table", name)
	local function coordinate(axis)
		return check.number(value[axis], -MAX_COORDINATE, MAX_COORDINATE, name .. "." .. axis)
	end
	return vector.new(coordinate("x"), coordinate("y"), coordinate("z"))
end

function check.node_position(value, name)
	return vector.round(check.position(value, name))
end

local function find_unknown_options(options, known, call)
	local messages = {}
	for key in pairs(options) do
		if table.indexof(known, key) < 0 then
			messages[#messages + 1] = ("%s has no option %q; it has %s"):format(call, tostring(key), table.concat(known, ", "))
		end
	end
	table.sort(messages)
	return messages
end

-- Returns the options of a call, or an empty table. One that is not in the list `known` is an error.
function check.options(options, known, call)
	options = check.optional(options, "table", "options", {})
	local message = find_unknown_options(options, known, call)[1]
	return message and check.fail("%s", message) or options
end

local warned = {}

-- The same for the calls that took any option in version 1.0.0, which must go on working: they warn, once.
function check.options_or_warn(options, known, call)
	options = check.optional(options, "table", "options", {})
	for _, message in ipairs(find_unknown_options(options, known, call)) do
		if not warned[message] then
			warned[message] = true
			core.log("warning", "[gabion] " .. message)
		end
	end
	return options
end

-- The folder of the mod that is registering something.
function check.loading_mod_path()
	local name = core.get_current_modname()
	return name and core.get_modpath(name) or check.fail("nodes can be registered only while a mod loads")
end

return check

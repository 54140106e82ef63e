-- Finds the C++ side, then puts the public API together. docs/luanti.md is the manual.

-- The engine grants this to the top level of init.lua only. It must never leave this file.
local insecure = not core.gabion_native and core.request_insecure_environment()

-- Mods that loaded earlier may have replaced any global, so this uses the trusted environment alone.
local function load_library()
	-- A debug hook would be handed loadlib when we call it.
	local hook, mask, count = insecure.debug.gethook()
	insecure.debug.sethook()
	local folder = insecure.string.match(insecure.debug.getinfo(1, "S").source, "^@(.*)init%.lua$")
	local open, problem = insecure.package.loadlib(folder .. "gabion_native.so", "luaopen_gabion")
	if insecure.type(hook) == "function" then
		insecure.debug.sethook(hook, mask, count)
	end
	return open and open(), problem
end

-- Raised with every change to the calls in native/, so that a stale library is named as such.
local BINDINGS_VERSION = 2

local function find_native()
	local native, origin, problem = core.gabion_native, "engine", nil
	if not native then
		if not insecure then
			return nil, "gabion is not in secure.trusted_mods, and the engine is not patched"
		end
		origin, native, problem = "library", load_library()
	end
	if not native then
		return nil, "its library did not load: " .. problem
	elseif native.version ~= BINDINGS_VERSION then
		return nil, "it was built for another version of the mod"
	end
	return native, origin
end

local native, detail = find_native()

local needs_native = "need the C++ side, but " .. detail
local modules = { native = native or false, needs_native = needs_native }
local modpath = core.get_modpath("gabion")

-- Runs one of the mod's files, once. Each gets this function as its argument.
local function import(name)
	if modules[name] == nil then
		modules[name] = assert(loadfile(modpath .. "/" .. name .. ".lua"))(import) or true
	end
	return modules[name]
end

-- A module that is built on the C++ side, or else a stand-in whose every call says what is missing.
local function import_if(available, name, feature, reason)
	if available then
		return import(name)
	end
	local function refuse()
		error(("gabion: %s %s"):format(feature, reason), 2)
	end
	return setmetatable({}, { __index = function() return refuse end })
end

local fences_wanted = core.settings:get_bool("gabion.fences", true)
local objects = import("object/api")
local paths = import_if(native, "path/api", "3D paths", needs_native)

gabion = {
	native = native and detail or false,
	has_fences = native ~= nil and fences_wanted,
	register_node = objects.register_node,
	place_node = objects.place_node,
	rotate_node = objects.rotate_node,
	get_parent = objects.get_parent,
	register_fitted_node = objects.register_fitted_node,
	add_collision = objects.add_collision,
	find_path = paths.find_path,
	request_path = paths.request_path,
	new_follower = paths.new_follower,
	bake_area = paths.bake_area,
}
gabion.fence = import_if(gabion.has_fences, "fence/api", "fences",
	native and "are turned off by the setting gabion.fences" or needs_native)

if core.settings:get_bool("gabion.example", true) then
	import("example")
	if native then
		import("example_mobs")
	end
end

core.log("action", native and "[gabion] The C++ side is there, in the " .. detail
	or "[gabion] New fits, fences and 3D paths " .. needs_native)

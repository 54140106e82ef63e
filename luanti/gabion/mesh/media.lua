-- Finds the file that the engine sends to players under a media name.

local import = ...
local world = import("world")

local media = {}

-- In the engine's order: the first that has a name wins.
local MOD_FOLDERS = { "textures", "sounds", "media", "models", "locale", "fonts" }
-- Only a loop of links goes this deep.
local MAX_FOLDER_DEPTH = 16

local subfolders = {}

-- The path of a folder of a mod, or nil. The sandbox is slow to check a path, most of all one that is not there.
function media.mod_folder(mod_name, folder)
	local root = core.get_modpath(mod_name)
	subfolders[root] = subfolders[root] or core.get_dir_list(root, true)
	return table.indexof(subfolders[root], folder) > 0 and root .. "/" .. folder or nil
end

local function add_folder(paths, folder, depth)
	for _, name in ipairs(core.get_dir_list(folder, false)) do
		paths[name] = paths[name] or folder .. "/" .. name
	end
	for _, name in ipairs(depth < MAX_FOLDER_DEPTH and core.get_dir_list(folder, true) or {}) do
		if not name:find("^[_.]") then
			add_folder(paths, folder .. "/" .. name, depth + 1)
		end
	end
end

-- The game's paths by media name, and each mod's, in the order of loading if the engine tells it.
local game_paths, mods

local function list_media()
	game_paths, mods = {}, {}
	if core.get_game_info then
		-- The sandbox of some engines hides the game's own folder.
		pcall(add_folder, game_paths, core.get_game_info().path .. "/textures", 0)
	end
	for index, name in ipairs(core.get_modnames(true)) do
		mods[index] = { name = name, paths = {} }
		for _, folder in ipairs(MOD_FOLDERS) do
			local path = media.mod_folder(name, folder)
			if path then
				add_folder(mods[index].paths, path, 0)
			end
		end
	end
end

-- Adds to a set the mods that must load before this one.
local function add_dependencies(found, mod_name)
	local folder = core.get_modpath(mod_name)
	local conf = Settings(folder .. "/mod.conf")
	local needed, optional = conf:get("depends"), conf:get("optional_depends")
	local text = (needed or optional) and (needed or "") .. "," .. (optional or "")
		or world.read_file(folder .. "/depends.txt") or ""
	for name in text:gmatch("[%w_]+") do
		if not found[name] and core.get_modpath(name) then
			found[name] = true
			add_dependencies(found, name)
		end
	end
end

-- Before 5.16 the order of loading is known only as far as dependencies fix it.
local function guess_last_loaded(owners, filename)
	local earlier, last = {}, nil
	for _, mod in ipairs(owners) do
		add_dependencies(earlier, mod.name)
	end
	for _, mod in ipairs(owners) do
		if not earlier[mod.name] then
			if last and world.read_file(last.paths[filename]) ~= world.read_file(mod.paths[filename]) then
				core.log("warning", ("[gabion] The mods %s and %s have different files named %s. Let one depend on the"
					.. " other, or the boxes may not match what players see."):format(last.name, mod.name, filename))
			end
			last = (not last or mod.name == core.get_current_modname()) and mod or last
		end
	end
	return last
end

-- Returns the path, or nil. The game wins over mods, and a mod over those that loaded before it.
function media.find(filename)
	if not mods then
		list_media()
	end
	local owners = {}
	for _, mod in ipairs(mods) do
		owners[#owners + 1] = mod.paths[filename] and mod or nil
	end
	if game_paths[filename] or #owners == 0 then
		return game_paths[filename]
	end
	local is_known = #owners == 1 or core.features.get_modnames_load_order
	return (not is_known and guess_last_loaded(owners, filename) or owners[#owners]).paths[filename]
end

return media

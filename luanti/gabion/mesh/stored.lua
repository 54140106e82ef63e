-- Fits as .box files: those that mods ship, and the world's cache. Both are in folders of one name, so that a copy of
-- the cache can be shipped.

local import = ...
local box_file = import("object/box_file")
local check = import("check")
local media = import("mesh/media")
local world = import("world")

local stored = {}

local FOLDER = "gabion_fits"
-- Raised with every change to the readers or the fit that should replace what worlds have cached.
local FIT_VERSION = 1

local cache_folder = core.get_worldpath() .. "/" .. FOLDER .. "/"
local shipped_paths, shipped_layouts = nil, {}

local function list_shipped()
	local paths = {}
	for _, mod_name in ipairs(core.get_modnames()) do
		local folder = media.mod_folder(mod_name, FOLDER)
		for _, filename in ipairs(folder and core.get_dir_list(folder, false) or {}) do
			paths[filename] = folder .. "/" .. filename
		end
	end
	return paths
end

-- The layout that some mod ships under this name, or nil.
function stored.read_shipped(name)
	shipped_paths = shipped_paths or list_shipped()
	local path = shipped_paths[name .. ".box"]
	if path and not shipped_layouts[name] then
		local layout, problem = box_file.read(path)
		shipped_layouts[name] = layout or check.fail("%s", problem)
	end
	return shipped_layouts[name]
end

local function with_checksum(text)
	return ("-- fit %d %s\n%s"):format(FIT_VERSION, core.sha1(text), text)
end

-- The layout, or nil if it is not there, damaged or of another version.
function stored.read_cached(key)
	local content = world.read_file(cache_folder .. key .. ".box") or ""
	local text = content:match("\n(.*)")
	return text and content == with_checksum(text) and box_file.parse(text) or nil
end

-- Returns the layout as the next start will read it, or nil and a message.
function stored.cache(key, layout, title)
	local text, path = ("-- %s\n%s"):format(title, box_file.format(layout)), cache_folder .. key .. ".box"
	if not (core.mkdir(cache_folder) and core.safe_file_write(path, with_checksum(text))) then
		core.log("warning", "[gabion] Cannot write " .. path .. ", so the next start will fit " .. title .. " again.")
	end
	return box_file.parse(text)
end

return stored

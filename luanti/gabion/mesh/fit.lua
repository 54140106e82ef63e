-- Collision from the mesh: reads a node's model and has the C++ side fit its boxes while the mod loads.

local import = ...
local check = import("check")
local native = import("native")
local register = import("object/register")
local world = import("world")

local fit = {}

local FORMATS = { obj = "mesh/obj", gltf = "mesh/gltf", glb = "mesh/gltf" }
local MEDIA_FOLDERS = { "models", "media" }
local MAX_FOLDER_DEPTH = 8

local function find_in_folder(folder, filename, depth)
	if table.indexof(core.get_dir_list(folder, false), filename) > 0 then
		return folder .. "/" .. filename
	end
	for _, name in ipairs(depth < MAX_FOLDER_DEPTH and core.get_dir_list(folder, true) or {}) do
		-- The engine skips these folders.
		local path = not name:find("^[_.]") and find_in_folder(folder .. "/" .. name, filename, depth + 1)
		if path then
			return path
		end
	end
end

-- Media names are global, so the model may be another mod's.
local function find_model(filename)
	local mod_paths = { check.loading_mod_path() }
	for _, name in ipairs(core.get_modnames()) do
		mod_paths[#mod_paths + 1] = core.get_modpath(name)
	end
	for _, mod_path in ipairs(mod_paths) do
		for _, folder in ipairs(MEDIA_FOLDERS) do
			local path = find_in_folder(mod_path .. "/" .. folder, filename, 0)
			if path then
				return path
			end
		end
	end
	check.fail("no mod has the model %s", filename)
end

local function read_model(filename, scale)
	local format = FORMATS[filename:lower():match("%.(%w+)$")]
	if not format then
		check.fail("cannot fit boxes to %s: only .obj, .gltf and .glb are read", filename)
	end
	local path = find_model(filename)
	local bytes, problem = world.read_file(path)
	local mesh
	if bytes then
		mesh, problem = import(format).parse(bytes)
	end
	if not mesh or #mesh.indices == 0 then
		check.fail("%s: %s", path, problem or "there are no triangles")
	end
	for index, value in ipairs(mesh.positions) do
		mesh.positions[index] = value * scale
	end
	return mesh
end

function fit.register_fitted_node(name, node_definition, options)
	check.type(name, "string", "name")
	check.type(node_definition, "table", "node_definition")
	options = check.optional(options, "table", "options", {})
	local respect_nodes = check.optional(options.respect_nodes, "boolean", "options.respect_nodes", true)
	local mesh = read_model(check.type(node_definition.mesh, "string", "node_definition.mesh"),
		check.optional(node_definition.visual_scale, "number", "node_definition.visual_scale", 1))
	local ok, layout = pcall(native.fit_boxes, mesh.positions, mesh.indices, options)
	if not ok then
		check.fail("cannot fit boxes to %s: %s", node_definition.mesh, (layout:gsub("^gabion: ", "")))
	end
	register.object(name, layout, node_definition, respect_nodes)
end

return fit

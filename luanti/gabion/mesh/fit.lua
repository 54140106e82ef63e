-- Collision from the mesh: a model's boxes as a mod ships them, as the world has cached them, or fitted now.

local import = ...
local check = import("check")
local media = import("mesh/media")
local stored = import("mesh/stored")
local world = import("world")

local fit = {}

-- The options that change a fit, and their types.
fit.OPTIONS = { enclose = "boolean", max_boxes = "number", spacing = "number", target_iou = "number" }

local FORMATS = {
	obj = { reader = "mesh/obj", is_text = true },
	gltf = { reader = "mesh/gltf", is_text = true },
	glb = { reader = "mesh/gltf" },
	b3d = { reader = "mesh/b3d" },
}

-- By filename: {path, format, digest}. A furniture mod has many nodes to a model.
local models = {}

local function read_bytes(path)
	local bytes, problem = world.read_file(path)
	return bytes or check.fail("%s: %s", path, problem)
end

local function find_model(filename)
	if not models[filename] then
		local format = FORMATS[filename:lower():match("%.(%w+)$")]
			or check.fail("cannot fit boxes to %s: only .obj, .b3d, .gltf and .glb are read", filename)
		local path = media.find(filename) or check.fail("no mod has the model %s", filename)
		local bytes = read_bytes(path)
		-- Git may change line ends on the way, and a shipped fit must still be found.
		local digest = core.sha1(format.is_text and bytes:gsub("\r", "") or bytes)
		models[filename] = { path = path, format = format, digest = digest }
	end
	return models[filename]
end

local function key_of(model, scale, options)
	local terms = { ("scale=%.9g"):format(scale) }
	for name, kind in pairs(fit.OPTIONS) do
		local value = options[name]
		if value then
			terms[#terms + 1] = kind == "number" and type(value) == kind and ("%s=%.9g"):format(name, value) or name
		end
	end
	table.sort(terms)
	return core.sha1(model.digest .. " " .. table.concat(terms, " "))
end

local function read_mesh(model, scale)
	local ok, mesh = pcall(import(model.format.reader).parse, read_bytes(model.path))
	if not ok or #mesh.indices == 0 then
		check.fail("%s: %s", model.path, ok and "there are no triangles" or mesh)
	end
	for index, value in ipairs(mesh.positions) do
		mesh.positions[index] = value * scale
	end
	return mesh
end

local function fit_and_cache(filename, scale, options, key)
	local native = import("native")
	if not native then
		check.fail("no mod ships a fit for %s, and fitted nodes %s", filename, import("needs_native"))
	end
	local started, mesh = core.get_us_time(), read_mesh(models[filename], scale)
	local ok, result = pcall(native.fit_boxes, mesh.positions, mesh.indices, options)
	local layout, problem = nil, not ok and result:gsub("^gabion: ", "")
	if ok then
		layout, problem = stored.cache(key, result, filename)
	end
	if not layout then
		check.fail("cannot fit boxes to %s: %s", filename, problem)
	end
	local seconds = (core.get_us_time() - started) / 1e6
	core.log("action", ("[gabion] Fitted %s in %.2f s: %s.box"):format(filename, seconds, key))
	return layout
end

-- What `gabion boxes` names its output for this model, with the scale if there is one.
local function baked_name(filename, scale)
	return filename:gsub("%.%w+$", "") .. (scale == 1 and "" or ("@%g"):format(scale))
end

local layouts = {}

-- The layout for a node's mesh and visual_scale. Raises an error if there can be none.
function fit.layout(filename, scale, options)
	local key = key_of(find_model(filename), scale, options)
	local layout = stored.read_shipped(key) or stored.read_shipped(baked_name(filename, scale))
	if not layout then
		layouts[key] = layouts[key] or stored.read_cached(key) or fit_and_cache(filename, scale, options, key)
	end
	return layout or layouts[key]
end

return fit

-- The world's cache of fits. This suite comes before the others that fit, and watches the fits of them all.

local t = ...

local storage = core.get_mod_storage()
local folder = core.get_worldpath() .. "/gabion_fits/"

-- The mod logs each fit that it makes, with the name of its file.
local fitted, log = {}, core.log
function core.log(level, text, ...)
	fitted[#fitted + 1] = tostring(text):match("^%[gabion%] Fitted .*: (%x+%.box)$")
	return log(level, text, ...)
end

local function register(name, mesh, scale, options)
	local before = #fitted
	gabion.register_fitted_node("gabion_test:" .. name, { drawtype = "mesh", mesh = mesh, visual_scale = scale }, options)
	return fitted[before + 1], core.serialize(core.registered_nodes["gabion_test:" .. name].collision_box.fixed)
end

local DAMAGES = {
	function(text) return text:sub(1, -20) end,
	function(text) return (text:gsub("0%.%d", "0.9")) end,
	function(text) return (text:gsub("^%-%- fit 1 ", "-- fit 0 ")) end,
	function() return "" end,
}

local kept_file, kept_boxes = register("cached", "furniture_twice.obj")
local file_of_copy = register("cached_copy", "furniture_replaced.obj")
local file_with_option = register("cached_option", "furniture_twice.obj", 1, { max_boxes = 2 })
local damaged_files, damaged_boxes = {}, {}
for index in ipairs(DAMAGES) do
	damaged_files[index], damaged_boxes[index] = register("damaged_" .. index, "furniture_twice.obj", 1 + index / 8)
end

t.test("a fit is cached by the model's content, its scale and the options", function()
	t.equal(t.read(core.get_modpath("gabion_test") .. "/models/furniture_replaced.obj"),
		t.read(core.get_modpath("furniture") .. "/textures/deep/furniture_twice.obj"), "the two models")
	t.equal(file_of_copy, nil, "a fit for the same content under another name")
	assert(kept_file and file_with_option and #damaged_files == #DAMAGES, "a fit is missing")
	t.equal(#core.get_dir_list(folder, false), #fitted, "files")
	t.say("     %d fits", #fitted)
end)

t.test("some files of the cache are damaged", function()
	storage:set_string("boxes", kept_boxes .. table.concat(damaged_boxes))
	storage:set_string("damaged", table.concat(damaged_files, " "))
	for index, damage in ipairs(DAMAGES) do
		local path = folder .. damaged_files[index]
		assert(core.safe_file_write(path, damage(t.read(path))))
	end
end)

t.test_after_restart("every fit is read from the cache, but for the damaged ones, and gives the same boxes", function()
	t.equal(table.concat(fitted, " "), storage:get_string("damaged"), "fits")
	t.equal(kept_boxes .. table.concat(damaged_boxes), storage:get_string("boxes"), "boxes")
end)

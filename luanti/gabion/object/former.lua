-- The children that autobox or an earlier bake put in the world. Their names stay known until they are replaced.

local import = ...
local child = import("object/child")
local parts = import("object/parts")
local storage = import("storage")

local former = {}

local OLD_CHILD = "gabion:old_child"
-- In storage, before a parent's name: the most children that it ever had.
local COUNT_PREFIX = "children "
-- How many of autobox's child names (the parent's name and a number) are known for each object, at least.
local AUTOBOX_NAMES = 128

local OLD_PARENT = { paramtype2 = "facedir", groups = { dig_immediate = 2, gabion_large = 1 } }
core.register_node(OLD_CHILD, parts.set_boxes(child.definition(OLD_PARENT, true), {}))

local function most_children(name)
	return storage:get_int(COUNT_PREFIX .. name)
end

function former.note(name, child_count)
	if child_count > most_children(name) then
		storage:set_int(COUNT_PREFIX .. name, child_count)
	end
end

function former.had_children(name)
	return most_children(name) > 0
end

local maybe_from_autobox = {}

function former.note_for_autobox(name)
	maybe_from_autobox[#maybe_from_autobox + 1] = name
end

local function alias_if_unused(name, target)
	if not core.registered_items[name] and not core.registered_aliases[name] then
		core.register_alias(name, target)
	end
end

-- For when every mod has had its chance to take a name. Nodes that are no objects any more are covered too.
function former.register_aliases()
	for key, count in pairs(storage:to_table().fields) do
		local name = key:match("^" .. COUNT_PREFIX .. "(.*)")
		for index = 1, name and tonumber(count) or 0 do
			alias_if_unused(child.name(name, index), OLD_CHILD)
		end
	end
	for _, name in ipairs(maybe_from_autobox) do
		for index = 1, parts.objects[name] and math.max(most_children(name), AUTOBOX_NAMES) or 0 do
			alias_if_unused(name .. index, parts.objects[name].child_names[index] or OLD_CHILD)
		end
	end
end

return former

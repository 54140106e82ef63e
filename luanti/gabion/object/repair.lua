-- Mends objects after the changes that run no callback, which can leave orphans and parents without children.

local import = ...
local parts = import("object/parts")

local function repair(pos)
	local node = core.get_node(pos)
	if parts.objects[node.name] then
		parts.fit_children(pos, node, true)
	elseif core.get_item_group(node.name, "gabion_child") > 0 and not parts.find_parent(pos) then
		parts.release(pos)
	end
end

core.register_lbm({
	label = "Bring large objects up to date",
	name = "gabion:repair",
	nodenames = { "group:gabion_parent", "group:gabion_child" },
	run_at_every_load = true,
	action = repair,
})

core.register_abm({
	label = "Repair large objects",
	nodenames = { "group:gabion_large", "group:gabion_large_child" },
	interval = 5,
	chance = 1,
	catch_up = false,
	action = repair,
})

local function is_large(node)
	local object = parts.objects[core.registered_aliases[node.name] or node.name]
	return object and #object.offsets > 0
end

-- Furniture changes its state by this call, and a door that opens cannot wait for the repair.
local swap_node = core.swap_node
function core.swap_node(pos, node)
	local old_node = core.get_node(pos)
	local result = swap_node(pos, node)
	if is_large(old_node) or is_large(node) then
		pos = vector.round(pos)
		parts.remove_misplaced_children(pos, old_node)
		parts.fit_children_soon(pos, true)
	end
	return result
end

return repair

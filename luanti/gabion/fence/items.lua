-- The pole, the cable item and the cable nodes: what players do with a fence.

local import = ...
local edit = import("fence/edit")
local register = import("object/register")
local shapes = import("fence/shapes")
local state = import("fence/state")
local world = import("world")

local S = core.get_translator("gabion")

local CABLE = "gabion:cable"
local REACH = 5
-- How far to one side of a cable a player may aim.
local AIM_MARGIN = 0.2

local function aimed_piece(player, missing)
	if player and player:is_player() then
		-- Machines that pose as players may have no properties.
		local eye = vector.offset(player:get_pos(), 0, (player:get_properties() or {}).eye_height or 0, 0)
		return state.fence:pick(eye, player:get_look_dir(), REACH, AIM_MARGIN, missing)
	end
end

-- Takes a cable from the player for work that was done, or says why it was not.
local function settle(itemstack, player_name, done, problem)
	if not done then
		world.tell(player_name, S("Cannot string the cable: @1.", problem))
	elseif not core.is_creative_enabled(player_name) then
		itemstack:take_item()
	end
	return itemstack
end

-- By player name, the pole that the cable in their hand is tied to.
local tied = {}

core.register_on_leaveplayer(function(player)
	tied[player:get_player_name()] = nil
end)

local function tie(pos, itemstack, player_name)
	local from = tied[player_name]
	tied[player_name] = nil
	if from and state.fence:pole(from) then
		return settle(itemstack, player_name, edit.connect(from, pos, player_name))
	end
	tied[player_name] = vector.copy(pos)
	world.tell(player_name, S("The cable is tied. Now right-click another pole."))
	return itemstack
end

local function click_pole(pos, _, clicker, itemstack)
	local player_name = world.player_name(clicker)
	if world.protection_problem(pos, player_name) then
		return itemstack
	end
	edit.add_pole(pos)
	if itemstack and itemstack:get_name() == CABLE then
		return tie(pos, itemstack, player_name)
	end
	edit.flip_pole(pos)
	return itemstack
end

local POST = 3 / 8
-- Poles come in thousands, so edit.repair mends them in place of the objects' ABM.
register.object(state.POLE, {
	{ offset = vector.new(0, 0, 0), boxes = { { -POST, -0.5, -POST, POST, 0.5, POST } } },
	{ offset = vector.new(0, 1, 0), boxes = { { -POST, -0.5, -POST, POST, 0.4, POST } } },
}, {
	description = S("Fence Pole"),
	drawtype = "mesh",
	mesh = "gabion_pole.obj",
	tiles = { "gabion_pole.png" },
	paramtype2 = "degrotate",
	sunlight_propagates = true,
	groups = { cracky = 2, oddly_breakable_by_hand = 1, handy = 1, pickaxey = 1, gabion_pole = 1 },
	_mcl_hardness = 1,
	on_rotate = false,
	on_construct = edit.add_pole,
	on_destruct = edit.remove_pole,
	on_rightclick = click_pole,
}, true, { skips_abm = true })

local function use_cable(itemstack, user, pointed_thing)
	local pointed_name = pointed_thing.type == "node" and core.get_node(pointed_thing.under).name or "air"
	local gap = core.get_item_group(pointed_name, "gabion_pole") == 0 and aimed_piece(user, true)
	if gap then
		local player_name = world.player_name(user)
		return settle(itemstack, player_name, edit.set_broken(gap, false, player_name))
	end
	return core.item_place(itemstack, user, pointed_thing)
end

core.register_craftitem(CABLE, {
	description = S("Fence Cable") .. "\n" .. S("Right-click two poles to connect them, or a gap to mend it."),
	inventory_image = "gabion_coil.png",
	on_place = use_cable,
	on_secondary_use = use_cable,
})

-- The client says only which node was dug. Of several cables in it, the one that the player looks at breaks.
local function dug_piece(pos, digger)
	local pieces, aimed = edit.whole_pieces(pos), aimed_piece(digger, false)
	if #pieces > 1 and aimed and vector.equals(aimed.pos, pos) then
		return aimed
	end
	-- Aiming follows the library's bends, so it can miss one as it is drawn here.
	for _, piece in ipairs(pieces) do
		if piece.bent then
			return piece
		end
	end
	return pieces[1]
end

local function dig_cable(pos, _, digger)
	local piece = dug_piece(pos, digger)
	if not piece then
		edit.refresh(pos)
		return true
	end
	return (edit.set_broken(piece, true, world.player_name(digger)))
end

local function blast_cable(pos)
	edit.break_all(pos)
	edit.refresh(pos)
end

shapes.define_all(function(name, collision_boxes, selection_boxes)
	core.register_node(name, {
		description = S("Fence Cable"),
		drawtype = "airlike",
		paramtype = "light",
		paramtype2 = "facedir",
		sunlight_propagates = true,
		is_ground_content = false,
		collision_box = { type = "fixed", fixed = collision_boxes },
		selection_box = { type = "fixed", fixed = selection_boxes },
		groups = { gabion_cable = 1, snappy = 2, oddly_breakable_by_hand = 1, handy = 1, not_in_creative_inventory = 1 },
		_mcl_hardness = 0.5,
		drop = "",
		node_dig_prediction = name,
		on_rotate = false,
		on_dig = dig_cable,
		on_blast = blast_cable,
		on_destruct = edit.break_all,
	})
end, state.WIDTH)

-- After a crash or a pasted schematic, the map may hold poles and cables that the fence does not know.
core.register_lbm({
	label = "Match fence nodes to the fence",
	name = "gabion:match_fence",
	nodenames = { state.POLE, "group:gabion_cable" },
	run_at_every_load = true,
	action = function(pos)
		if core.get_node(pos).name == state.POLE then
			edit.repair_pole(pos)
		else
			edit.refresh(pos)
		end
	end,
})

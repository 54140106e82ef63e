-- The energizer: a node that players switch, and that powers the poles beside it while it is on.

local import = ...
local power = import("fence/power")
local world = import("world")

local S = core.get_translator("gabion")

local OFF, ON = "gabion:energizer", power.ENERGIZER_ON

local function update_poles(pos)
	for _, pole in ipairs(power.poles_beside(pos)) do
		power.update(pole)
	end
end

-- Nobody powers another's fence from across the border of their land.
local function switch_problem(pos, turns_on, player_name)
	local problem = world.protection_problem(pos, player_name)
	for _, pole in ipairs(turns_on and power.poles_beside(pos) or {}) do
		problem = problem or world.protection_problem(pole, player_name)
	end
	return problem
end

local function switch(pos, node, clicker, itemstack)
	local turns_on, player_name = node.name == OFF, world.player_name(clicker)
	local problem = switch_problem(pos, turns_on, player_name)
	if problem then
		world.tell(player_name, S("Cannot switch this: @1.", problem))
	else
		core.swap_node(pos, { name = turns_on and ON or OFF })
		update_poles(pos)
	end
	return itemstack
end

local function definition(side)
	local case = "gabion_energizer.png"
	return {
		description = S("Fence Energizer") .. "\n" .. S("Powers the poles beside it and on it. Right-click to switch it."),
		tiles = { case, case, case .. "^" .. side },
		is_ground_content = false,
		groups = { cracky = 2, oddly_breakable_by_hand = 1, handy = 1, pickaxey = 1 },
		_mcl_hardness = 1,
		drop = OFF,
		on_rightclick = switch,
		on_blast = world.blast,
	}
end

core.register_node(OFF, definition("gabion_energizer_off.png"))

local on = definition("gabion_energizer_on.png")
on.groups.not_in_creative_inventory, on.paramtype, on.light_source = 1, "light", 4
on.on_construct, on.after_destruct = update_poles, update_poles
core.register_node(ON, on)

-- A schematic places it with no callback.
core.register_lbm({
	label = "Power the poles beside an energizer",
	name = "gabion:energize",
	nodenames = { ON },
	run_at_every_load = true,
	action = update_poles,
})

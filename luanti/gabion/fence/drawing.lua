-- Draws cables. Nodes could only show them rounded to a grid, so each straight stretch is one long, thin entity.
-- These are never saved: they are made from the fence wherever the map is active.

local import = ...
local state = import("fence/state")

local drawing = {}

local ENTITY = "gabion:cable_stretch"
-- An entity is lit, and sent to players, by its middle alone.
local MAX_PIECES = 8
local TEXTURE = "gabion_cable.png"

core.register_entity(ENTITY, {
	initial_properties = {
		visual = "cube",
		textures = { TEXTURE, TEXTURE, TEXTURE, TEXTURE, TEXTURE, TEXTURE },
		physical = false,
		pointable = false,
		static_save = false,
	},
	on_activate = function(self)
		self.object:set_armor_groups({ immortal = 1 })
	end,
})

-- The straight stretches, each {from, to}, that show a span's pieces.
local function stretches_of(pieces)
	local stretches, open = {}, nil
	for _, piece in ipairs(pieces) do
		if piece.broken then
			open = nil
		elseif piece.bent then
			for index = 2, #piece.bent do
				stretches[#stretches + 1] = { from = piece.bent[index - 1], to = piece.bent[index] }
			end
			open = nil
		elseif open and open.level == piece.level and open.count < MAX_PIECES then
			open.to, open.count = piece.exit, open.count + 1
		else
			open = { from = piece.entry, to = piece.exit, level = piece.level, count = 1 }
			stretches[#stretches + 1] = open
		end
	end
	return stretches
end

local function key_of(stretch)
	return core.pos_to_string(stretch.from) .. core.pos_to_string(stretch.to)
end

local function spawn(stretch)
	local run = vector.subtract(stretch.to, stretch.from)
	local middle = vector.add(stretch.from, run / 2)
	local object = core.compare_block_status(middle, "active") and core.add_entity(middle, ENTITY)
	if object then
		object:set_properties({ visual_size = vector.new(state.WIDTH, state.WIDTH, run:length()) })
		object:set_rotation(vector.dir_to_rotation(run))
		return object
	end
end

-- Brings a drawing (a table, at first empty) up to date with a span's pieces. Unchanged stretches keep their entities.
function drawing.update(drawn, pieces)
	local wanted = {}
	for _, stretch in ipairs(stretches_of(pieces)) do
		wanted[key_of(stretch)] = stretch
	end
	for key, stretch in pairs(drawn) do
		if not wanted[key] then
			drawn[key] = nil
			if stretch.object then
				stretch.object:remove()
			end
		end
	end
	for key, stretch in pairs(wanted) do
		drawn[key] = drawn[key] or stretch
	end
	drawing.restore(drawn)
end

-- Makes the entities that are missing: the engine drops them with their map block, and so does /clearobjects.
function drawing.restore(drawn)
	for _, stretch in pairs(drawn) do
		if not (stretch.object and stretch.object:get_pos()) then
			stretch.object = spawn(stretch)
		end
	end
end

function drawing.any_object(drawn)
	for _, stretch in pairs(drawn) do
		if stretch.object and stretch.object:get_pos() then
			return stretch.object
		end
	end
end

return drawing

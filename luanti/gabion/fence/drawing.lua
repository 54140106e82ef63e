-- Draws cables. Nodes could only show them rounded to a grid, so each straight stretch is one long, thin entity.
-- The engine steps every entity, so they are made only in the map blocks that upkeep.lua shows, and never saved.

local import = ...
local state = import("fence/state")

local drawing = { ENTITY = "gabion:cable_stretch" }

-- An entity is lit, and sent to players, by its middle alone.
local MAX_PIECES = 8
local TEXTURE = "gabion_cable.png"

core.register_entity(drawing.ENTITY, {
	initial_properties = {
		visual = "cube",
		visual_size = vector.new(0, 0, 0),
		textures = { TEXTURE, TEXTURE, TEXTURE, TEXTURE, TEXTURE, TEXTURE },
		physical = false,
		pointable = false,
		static_save = false,
	},
	on_activate = function(self)
		self.object:set_armor_groups({ immortal = 1 })
	end,
})

local function continues(piece, last)
	return piece.level == last.level and vector.equals(piece.from, last.from) and vector.equals(piece.to, last.to)
end

-- The straight stretches, each {from, to}, that show these pieces. Those of one cable come in order.
local function stretches_of(pieces)
	local stretches, open = {}, nil
	for index, piece in ipairs(pieces) do
		if piece.broken then
			open = nil
		elseif piece.bent then
			stretches[#stretches + 1], open = { from = piece.bent.entry, to = piece.bent.exit }, nil
		elseif open and open.count < MAX_PIECES and continues(piece, pieces[index - 1]) then
			open.to, open.count = piece.exit, open.count + 1
		else
			open = { from = piece.entry, to = piece.exit, count = 1 }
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
	local object = core.add_entity(vector.add(stretch.from, run / 2), drawing.ENTITY)
	if object then
		object:set_properties({ visual_size = vector.new(state.WIDTH, state.WIDTH, run:length()) })
		object:set_rotation(vector.dir_to_rotation(run))
	end
	return object
end

local function exists(object)
	return object and object:get_luaentity() ~= nil
end

-- Makes a drawing (a table, at first empty) show these pieces. Unchanged stretches keep their entities.
function drawing.update(drawn, pieces)
	local wanted = {}
	for _, stretch in ipairs(stretches_of(pieces)) do
		wanted[key_of(stretch)] = stretch
	end
	for key, object in pairs(drawn) do
		if not wanted[key] then
			drawn[key] = nil
			object:remove()
		end
	end
	for key, stretch in pairs(wanted) do
		if not exists(drawn[key]) then
			drawn[key] = spawn(stretch)
		end
	end
end

-- The engine drops entities with their map block, and so does /clearobjects.
function drawing.is_whole(drawn)
	for _, object in pairs(drawn) do
		if not exists(object) then
			return false
		end
	end
	return true
end

return drawing

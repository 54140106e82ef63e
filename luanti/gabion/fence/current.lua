-- What a live cable does: it sparks at a broken end, and shocks what touches it.

local import = ...
local drawing = import("fence/drawing")
local edit = import("fence/edit")
local map_block = import("map_block")
local state = import("fence/state")
local world = import("world")

local current = { on_shock = {} }

local fence = state.fence
local DAMAGE = tonumber(core.settings:get("gabion.shock_damage")) or 2
local SECONDS_BETWEEN_SHOCKS = 1
local MEAN_MS_BETWEEN_SPARKS = 1500
-- Movers are stopped by the rounded slices, which may hold them a little way off the cable itself.
local TOUCH_MARGIN = 0.25 + state.WIDTH / 2
-- Only what is this near to an object's position can touch a cable.
local LARGEST_MOVER = 3
-- How many map blocks are remembered as near a live cable or not. More would be asked about less often.
local MAX_KNOWN_BLOCKS = 10000
local MAP_EDGE = 32768

local function emit(spark)
	local velocity = vector.multiply(spark.direction, 1.5)
	local gravity = vector.new(0, -6, 0)
	core.add_particlespawner({
		amount = spark.particles, time = 0.15, texture = "gabion_spark.png", glow = core.LIGHT_MAX,
		minpos = spark.pos, maxpos = spark.pos,
		minvel = vector.subtract(velocity, 0.8), maxvel = vector.add(velocity, 0.8),
		minacc = gravity, maxacc = gravity,
		minexptime = 0.25, maxexptime = 0.6, minsize = 0.4, maxsize = 0.9,
	})
end

-- Emits the bursts that are due from a list of bent pieces. Each piece keeps its next one; a dead piece has none.
function current.spark(pieces, now)
	local now_ms = math.floor(now * 1000)
	for _, piece in ipairs(pieces) do
		local is_due = piece.spark and piece.spark.time_ms <= now_ms
		if is_due or piece.revision ~= state.revision then
			local following = fence:next_spark(piece, now_ms, MEAN_MS_BETWEEN_SPARKS)
			if is_due and following then
				emit(piece.spark)
			end
			piece.spark, piece.revision = following, state.revision
		end
	end
end

local last_shocks = setmetatable({}, { __mode = "k" })

-- Dropped items would take a punch for being picked up.
local function can_feel(object)
	local entity = object:get_luaentity()
	if entity then
		return not entity.name:find("^__builtin:") and object:get_properties().physical
	end
	return object:is_player() and object:get_hp() > 0
end

local function touched_piece(object)
	local pos, box = object:get_pos(), object:get_properties().collisionbox
	local low = world.clamp(vector.new(box[1], box[2], box[3]), LARGEST_MOVER)
	local high = world.clamp(vector.new(box[4], box[5], box[6]), LARGEST_MOVER)
	low, high = vector.subtract(low + pos, TOUCH_MARGIN), vector.add(high + pos, TOUCH_MARGIN)
	local piece = fence:touch(low, high)
	if piece then
		-- A cable that is no longer on the map hurts nobody.
		edit.repair({ piece })
		return fence:touch(low, high)
	end
end

local function hurt(object, pos)
	if object:is_player() then
		object:set_hp(object:get_hp() - DAMAGE, { type = "set_hp", gabion_shock = true })
		return
	end
	-- Mobs keep their own health, and hear of damage only through a punch. It takes a puncher, which they may look at.
	local puncher = core.add_entity(pos, drawing.ENTITY)
	if puncher then
		core.after(SECONDS_BETWEEN_SHOCKS, puncher.remove, puncher)
		object:punch(puncher, 1, { full_punch_interval = 1, damage_groups = { fleshy = DAMAGE } })
	end
end

local function shock(object, now)
	local is_due = now - (last_shocks[object] or -math.huge) >= SECONDS_BETWEEN_SHOCKS
	local piece = is_due and object:get_pos() and can_feel(object) and touched_piece(object)
	if not piece then
		return
	end
	last_shocks[object] = now
	for _, callback in ipairs(current.on_shock) do
		if callback(object, vector.copy(piece.pos)) or not object:get_pos() then
			return
		end
	end
	hurt(object, piece.pos)
end

-- By the key of a map block, whether an object in it could reach a live cable.
local is_risky, known_blocks, known_revision = {}, 0, nil

-- The engine keeps objects that have left the map. Written so that NaN fails.
local function is_on_map(pos)
	return math.abs(pos.x) < MAP_EDGE and math.abs(pos.y) < MAP_EDGE and math.abs(pos.z) < MAP_EDGE
end

local function is_at_risk(object)
	local pos = object:get_pos()
	if not (pos and is_on_map(pos)) then
		return false
	end
	local key = map_block.at(pos)
	if is_risky[key] == nil then
		local low, high = map_block.bounds(key)
		local reach = LARGEST_MOVER + 1
		is_risky[key] = fence:touch(vector.subtract(low, reach), vector.add(high, reach)) ~= nil
		known_blocks = known_blocks + 1
	end
	return is_risky[key]
end

-- Shocks whatever touches a live cable. The engine's search of an area goes through all objects in 5.6, so this goes
-- through them once, and looks closely only at those near one.
function current.shock_all(now)
	if known_revision ~= state.revision or known_blocks > MAX_KNOWN_BLOCKS then
		is_risky, known_blocks, known_revision = {}, 0, state.revision
	end
	-- A shock may add or remove entities, so they are listed first.
	local near = {}
	for _, player in ipairs(core.get_connected_players()) do
		near[#near + 1] = is_at_risk(player) and player or nil
	end
	for _, entity in pairs(core.luaentities) do
		near[#near + 1] = entity.name ~= drawing.ENTITY and is_at_risk(entity.object) and entity.object or nil
	end
	for _, object in ipairs(near) do
		shock(object, now)
	end
end

return current

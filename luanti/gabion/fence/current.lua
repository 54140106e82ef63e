-- What a live cable does: it sparks at a broken end, and shocks what touches it.

local import = ...
local state = import("fence/state")
local world = import("world")

-- Only what is within LARGEST_MOVER of an object's position can touch a cable.
local current = { on_shock = {}, LARGEST_MOVER = 3 }

local DAMAGE = tonumber(core.settings:get("gabion.shock_damage")) or 2
local SECONDS_BETWEEN_SHOCKS = 1
local MEAN_MS_BETWEEN_SPARKS = 1500
-- Movers are stopped by the rounded slices, which may hold them a little way off the cable itself.
local TOUCH_MARGIN = 0.25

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

-- Emits the bursts of a live, bent piece that fall between two times, in seconds.
function current.spark(piece, since, now)
	local spark = state.fence:next_spark(piece, math.floor(since * 1000), MEAN_MS_BETWEEN_SPARKS)
	if spark and spark.time_ms <= now * 1000 then
		emit(spark)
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
	local low = world.clamp(vector.new(box[1], box[2], box[3]), current.LARGEST_MOVER)
	local high = world.clamp(vector.new(box[4], box[5], box[6]), current.LARGEST_MOVER)
	return state.fence:touch(vector.subtract(low + pos, TOUCH_MARGIN), vector.add(high + pos, TOUCH_MARGIN))
end

local function hurt(object, source)
	if object:is_player() then
		object:set_hp(object:get_hp() - DAMAGE, { type = "set_hp", gabion_shock = true })
	elseif source then
		-- Mobs keep their own health, and hear of damage only through a punch.
		object:punch(source, 1, { full_punch_interval = 1, damage_groups = { fleshy = DAMAGE } })
	end
end

-- Shocks the object if it touches a live cable. The source is an entity of that fence, to deal the punch.
function current.shock(object, source, now)
	local is_due = now - (last_shocks[object] or -math.huge) >= SECONDS_BETWEEN_SHOCKS
	local piece = is_due and can_feel(object) and touched_piece(object)
	if not piece then
		return
	end
	last_shocks[object] = now
	for _, callback in ipairs(current.on_shock) do
		if callback(object, vector.copy(piece.pos)) or not object:get_pos() then
			return
		end
	end
	hurt(object, source)
end

return current

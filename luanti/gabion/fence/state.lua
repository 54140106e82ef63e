-- The world's one fence, which the C++ side holds, and its place in the mod's storage.

local import = ...
local native = import("native")
local storage = import("storage")

-- Heights are above the foot of the pole.
local state = { POLE = "gabion:pole", HEIGHTS = { 0.5, 1.5 }, WIDTH = 1 / 16 }

local STORAGE_KEY = "fence"

local function open()
	local saved = storage:get(STORAGE_KEY)
	if not saved then
		return native.new_fence(state.HEIGHTS, state.WIDTH)
	end
	local ok, result = pcall(native.load_fence, core.decode_base64(saved) or "")
	if not ok then
		-- Going on with an empty fence would overwrite what may yet be read.
		error(("%s. The fences of this world were saved by a newer version, or are damaged. "
			.. "Set gabion.fences = false to start without them."):format(result), 0)
	end
	return result
end

state.fence = open()
-- Counts the changes, so that what is worked out from the fence knows when it is stale.
state.revision = 0

local saved_revision = 0

function state.changed()
	state.revision = state.revision + 1
end

-- The engine writes the storage to disk together with the map.
local function save()
	if saved_revision ~= state.revision then
		storage:set_string(STORAGE_KEY, core.encode_base64(state.fence:save()))
		saved_revision = state.revision
	end
end

core.register_globalstep(save)
core.register_on_shutdown(save)

return state

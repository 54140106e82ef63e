-- The fence's work in each server step. It looks at players, objects and the map blocks in sight, never at all spans.

local import = ...
local current = import("fence/current")
local drawing = import("fence/drawing")
local edit = import("fence/edit")
local map_block = import("map_block")
local sight = import("fence/sight")
local state = import("fence/state")

local SURVEY_SECONDS, CURRENT_SECONDS = 1, 0.2
-- Once a step has drawn this many pieces, further blocks wait. More would show a large fence sooner, in longer steps.
local PIECES_PER_STEP = 100

local fence = state.fence
-- By key, the blocks in sight that have cables: {low, drawn}. One that is not drawn waits to become active.
local blocks = {}
-- By the same keys, the lists of bent pieces that are not empty.
local bent = {}

local function list_bent(pieces)
	local found = {}
	for _, piece in ipairs(pieces) do
		found[#found + 1] = piece.bent and piece or nil
	end
	return found[1] and found
end

local function is_active(block)
	return core.compare_block_status(block.low, "active")
end

-- Draws a block as it is now, or erases it. Returns how many pieces it drew.
local function show(key)
	local low, high = map_block.bounds(key)
	local block, pieces = blocks[key] or { low = low }, sight.has(key) and fence:pieces(low, high) or {}
	if not block.drawn and pieces[1] and is_active(block) then
		local revision = state.revision
		edit.repair(pieces)
		block.drawn, pieces = {}, revision == state.revision and pieces or fence:pieces(low, high)
	end
	blocks[key] = pieces[1] and block
	if not block.drawn then
		return 0
	end
	drawing.update(block.drawn, pieces)
	bent[key] = list_bent(pieces)
	return #pieces
end

local function show_stale_blocks()
	local allowance = PIECES_PER_STEP
	while allowance > 0 do
		local key = sight.take_stale()
		if not key then
			return
		end
		allowance = allowance - show(key)
	end
end

local function survey()
	sight.follow_players()
	for key, block in pairs(blocks) do
		if not (block.drawn and drawing.is_whole(block.drawn)) and is_active(block) then
			sight.mark_stale(key)
		end
	end
end

local clock, last_survey, last_current = 0, 0, 0

core.register_globalstep(function(dtime)
	clock = clock + dtime
	if clock - last_survey >= SURVEY_SECONDS then
		survey()
		last_survey = clock
	end
	show_stale_blocks()
	if clock - last_current >= CURRENT_SECONDS and fence:span_count() > 0 then
		for _, pieces in pairs(bent) do
			current.spark(pieces, clock)
		end
		current.shock_all(clock)
		last_current = clock
	end
end)

-- Runs the spans that are in active parts of the map: draws them, repairs their nodes, and lets them spark and shock.

local import = ...
local current = import("fence/current")
local drawing = import("fence/drawing")
local edit = import("fence/edit")
local state = import("fence/state")

local SURVEY_SECONDS, CURRENT_SECONDS = 1, 0.2
local BLOCK_SIZE = 16

local fence = state.fence
-- By key: {from, to, drawn, is_live, sparking}.
local awake = {}
local all_spans, known_revision, known_span_revision = {}, nil, nil

local function is_active(span)
	local run = vector.subtract(span.to, span.from)
	local steps = math.ceil(run:length() / BLOCK_SIZE)
	for step = 0, steps do
		if core.compare_block_status(vector.add(span.from, run * (step / steps)), "active") then
			return true
		end
	end
	return false
end

local function read_span(span, pieces)
	span.is_live, span.sparking = false, {}
	for _, piece in ipairs(pieces) do
		span.is_live = span.is_live or piece.live
		span.sparking[#span.sparking + 1] = piece.live and piece.bent and piece or nil
	end
	drawing.update(span.drawn, pieces)
end

-- A VoxelManip may have taken a pole or a cable node away with no callback.
local function repair(span)
	for _, pos in ipairs({ span.from, span.to }) do
		local node = core.get_node_or_nil(pos)
		if node and node.name ~= "ignore" and node.name ~= edit.POLE then
			edit.remove_pole(pos)
		end
	end
	edit.refresh_pieces(fence:span_pieces(span.from, span.to) or {})
end

local function list_spans()
	known_span_revision, all_spans = state.span_revision, {}
	for _, span in ipairs(fence:spans()) do
		all_spans[core.pos_to_string(span.from) .. core.pos_to_string(span.to)] = span
	end
end

-- A break can cut the power far away, so any change has every waking span read again.
local function follow_changes()
	known_revision = state.revision
	for key, span in pairs(awake) do
		read_span(span, all_spans[key] and fence:span_pieces(span.from, span.to) or {})
		awake[key] = all_spans[key] and span
	end
end

local function survey()
	for key, ends in pairs(all_spans) do
		local span = awake[key]
		if not is_active(ends) then
			drawing.update(span and span.drawn or {}, {})
			awake[key] = nil
		elseif span then
			drawing.restore(span.drawn)
		else
			span = { from = ends.from, to = ends.to, drawn = {} }
			awake[key] = span
			repair(span)
			read_span(span, fence:span_pieces(span.from, span.to) or {})
		end
	end
end

local function run_current(span, since, now)
	for _, piece in ipairs(span.sparking) do
		current.spark(piece, since, now)
	end
	local low, high = vector.sort(span.from, span.to)
	local source = drawing.any_object(span.drawn)
	low, high = vector.subtract(low, current.LARGEST_MOVER), vector.add(high, current.LARGEST_MOVER + 1)
	for _, object in ipairs(core.get_objects_in_area(low, high)) do
		current.shock(object, source, now)
	end
end

local clock, last_survey, last_current = 0, 0, 0

core.register_globalstep(function(dtime)
	clock = clock + dtime
	local has_new_spans = known_span_revision ~= state.span_revision
	if has_new_spans then
		list_spans()
	end
	if known_revision ~= state.revision then
		follow_changes()
	end
	if has_new_spans or clock - last_survey >= SURVEY_SECONDS then
		survey()
		last_survey = clock
	end
	if clock - last_current >= CURRENT_SECONDS then
		for _, span in pairs(awake) do
			if span.is_live then
				run_current(span, last_current, clock)
			end
		end
		last_current = clock
	end
end)

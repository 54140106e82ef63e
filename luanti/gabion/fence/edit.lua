-- Changes to the fence, each of which brings the map's cable nodes into step with it.

local import = ...
local power = import("fence/power")
local repair_part = import("object/repair")
local rotation = import("rotation")
local shapes = import("fence/shapes")
local sight = import("fence/sight")
local state = import("fence/state")
local world = import("world")

local S = core.get_translator("gabion")

local edit = { MAX_SPAN = 64 }

local fence = state.fence
local DEGREES_PER_PARAM2 = 1.5

local function is_known(node)
	return node.name ~= "ignore"
end

local function is_cable(node)
	return core.get_item_group(node.name, "gabion_cable") > 0
end

-- A pole's two nodes stop movers themselves, and cannot give way to a cable node.
local function is_in_pole(pos, pole)
	return pos.x == pole.x and pos.z == pole.z and pos.y >= pole.y and pos.y <= pole.y + 1
end

local function is_tied_here(piece)
	return is_in_pole(piece.pos, piece.from) or is_in_pole(piece.pos, piece.to)
end

-- The whole pieces in a node, but for those inside their own pole.
function edit.whole_pieces(pos)
	local whole = {}
	for _, piece in ipairs(fence:pieces(pos, pos)) do
		whole[#whole + 1] = not (piece.broken or is_tied_here(piece)) and piece or nil
	end
	return whole
end

-- Gives a position the node that its cables need. If something else has taken the place, they break.
function edit.refresh(pos)
	local pieces, there = edit.whole_pieces(pos), world.load_node(pos)
	local wanted = shapes.node_for(pieces)
	if is_cable(there) then
		wanted = wanted or { name = "air", param2 = 0 }
		if there.name ~= wanted.name or rotation.facedir_of(there) ~= wanted.param2 then
			-- Swapping runs no destructor, which would take this for damage.
			core.swap_node(pos, wanted)
		end
	elseif wanted and world.is_buildable(there) then
		core.set_node(pos, wanted)
	elseif wanted and is_known(there) then
		edit.break_all(pos)
	end
end

-- Breaks or mends a piece, which bends or straightens those next to it. Its own node is left to the caller.
local function set_broken(piece, broken)
	fence:set_broken(piece, broken)
	state.changed()
	for _, near in ipairs(fence:pieces(vector.subtract(piece.pos, 1), vector.add(piece.pos, 1))) do
		if near.level == piece.level and vector.equals(near.from, piece.from) and vector.equals(near.to, piece.to) then
			sight.changed_at(near.pos)
			if not vector.equals(near.pos, piece.pos) then
				edit.refresh(near.pos)
			end
		end
	end
end

-- For a cable node that is being removed by other hands.
function edit.break_all(pos)
	for _, piece in ipairs(edit.whole_pieces(pos)) do
		set_broken(piece, true)
	end
end

local function turn_pole(pos)
	local pole, node = fence:pole(pos), world.load_node(pos)
	if pole and node.name == state.POLE then
		-- The fence's rotation is that of the pole's face, and the model faces a quarter turn from +X.
		node.param2 = math.floor((pole.rotation - 90) / DEGREES_PER_PARAM2 + 0.5) % (360 / DEGREES_PER_PARAM2)
		core.swap_node(pos, node)
	end
end

function edit.add_pole(pos)
	if not fence:pole(pos) then
		fence:add_pole(pos)
		state.changed()
		turn_pole(pos)
		power.update(pos)
	end
end

function edit.flip_pole(pos)
	fence:flip_pole(pos)
	state.changed()
	turn_pole(pos)
end

-- After a span has been added or removed.
local function follow_span(from, to, pieces)
	state.changed()
	for _, piece in ipairs(pieces) do
		sight.changed_at(piece.pos)
		edit.refresh(piece.pos)
	end
	turn_pole(from)
	turn_pole(to)
	return true
end

function edit.disconnect(from, to)
	local pieces = fence:span_pieces(from, to)
	if not pieces then
		return false, "these poles are not connected"
	end
	fence:remove_span(from, to)
	return follow_span(from, to, pieces)
end

-- Each {from, to}. Every span of a pole has one piece in its foot.
local function spans_of(pole)
	local spans = {}
	for _, piece in ipairs(fence:pieces(pole, pole)) do
		local is_own = piece.level == 1 and (vector.equals(piece.from, pole) or vector.equals(piece.to, pole))
		spans[#spans + 1] = is_own and piece or nil
	end
	return spans
end

function edit.remove_pole(pos)
	if fence:pole(pos) then
		for _, span in ipairs(spans_of(pos)) do
			edit.disconnect(span.from, span.to)
		end
		fence:remove_pole(pos)
		state.changed()
	end
end

-- A VoxelManip may have taken the poles or the nodes of these pieces away with no callback. Only what is loaded is
-- looked at.
function edit.repair(pieces)
	local seen = {}
	for _, piece in ipairs(pieces) do
		for _, pole in ipairs({ piece.from, piece.to }) do
			local hash = core.hash_node_position(pole)
			local node = not seen[hash] and core.get_node(pole)
			seen[hash] = true
			if node and node.name == state.POLE then
				power.repair(pole)
				repair_part(pole)
			elseif node and is_known(node) then
				edit.remove_pole(pole)
				repair_part(vector.offset(pole, 0, 1, 0))
			end
		end
		local node = not (piece.broken or is_tied_here(piece)) and core.get_node(piece.pos)
		if node and is_known(node) and not is_cable(node) then
			edit.refresh(piece.pos)
		end
	end
end

function edit.repair_pole(pos)
	edit.add_pole(pos)
	power.repair(pos)
	for _, span in ipairs(spans_of(pos)) do
		edit.repair(fence:span_pieces(span.from, span.to) or {})
	end
end

local function place_problem(piece, player_name)
	local there = world.load_node(piece.pos)
	local has_room = is_tied_here(piece) or is_cable(there) or world.is_buildable(there)
	return world.protection_problem(piece.pos, player_name)
		or (not has_room and world.describe_obstacle(piece.pos, there) or nil)
end

local function span_problem(from, to)
	local run = vector.apply(vector.subtract(to, from), math.abs)
	if run.x == 0 and run.z == 0 then
		return S("a cable cannot run straight up, or to its own pole")
	elseif math.max(run.x, run.y, run.z) > edit.MAX_SPAN then
		return S("the poles are more than @1 nodes apart", edit.MAX_SPAN)
	elseif fence:span_pieces(from, to) then
		return S("these poles are connected already")
	end
end

function edit.connect(from, to, player_name)
	local problem = span_problem(from, to)
	if problem then
		return false, problem
	end
	fence:add_span(from, to)
	local pieces = fence:span_pieces(from, to)
	for _, piece in ipairs(pieces) do
		problem = place_problem(piece, player_name)
		if problem then
			fence:remove_span(from, to)
			return false, problem
		end
	end
	return follow_span(from, to, pieces)
end

function edit.set_broken(piece, broken, player_name)
	local problem
	if piece.broken == broken then
		problem = broken and S("that cable is broken already") or S("that cable is not broken")
	elseif broken then
		problem = world.protection_problem(piece.pos, player_name)
	else
		problem = place_problem(piece, player_name)
	end
	if problem then
		return false, problem
	end
	set_broken(piece, broken)
	edit.refresh(piece.pos)
	return true
end

return edit

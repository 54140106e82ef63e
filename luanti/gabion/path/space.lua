-- A copy of a part of the map, which the C++ side searches. It is read by map blocks, as they are needed.
--
-- A call that takes `pause` calls it after each short piece of work, so that it can be spread over server steps.

local import = ...
local blocks = import("path/blocks")
local changes = import("path/changes")
local native = import("native")
local node_boxes = import("path/node_boxes")
local rules = import("path/rules")

local Space = {}
Space.__index = Space

-- Boxes of the next node reach into the space.
local OVERHANG = 1

function Space.new(low, high, its_rules)
	return setmetatable({
		low = low,
		high = high,
		rules = its_rules,
		native = native.new_space(low, high),
		block_count = 0,
		-- Rises with each change to what blocks.
		edition = 0,
		-- These three are by block hash.
		read_at = {},
		has_connected = {},
		outdated = {},
	}, Space)
end

function Space:follow_map(follows)
	changes.listeners[self] = follows or nil
end

function Space:is_live()
	return changes.listeners[self] ~= nil
end

-- Notes that a list of a block's nodes has changed; or any of them, for `true`. Fences and panes may have changed with
-- them, in the blocks beside it too.
function Space:outdate(hash, nodes)
	if self.read_at[hash] then
		self.outdated[hash] = self.has_connected[hash] or self.outdated[hash] ~= nil or nodes
	end
	if next(self.has_connected) then
		local place = core.get_position_from_hash(hash)
		for _, side in ipairs(node_boxes.SIDES) do
			local beside = core.hash_node_position(vector.add(place, side.offset))
			self.outdated[beside] = self.has_connected[beside] or self.outdated[beside]
		end
	end
end

-- The part of a box that matters to the space, with what overhangs into it; nothing if there is none.
function Space:part_of(low, high)
	local _, from = vector.sort(vector.subtract(low, OVERHANG), vector.subtract(self.low, OVERHANG))
	local to = vector.sort(vector.add(high, OVERHANG), vector.add(self.high, OVERHANG))
	if from.x <= to.x and from.y <= to.y and from.z <= to.z then
		return from, to
	end
end

function Space:each_block(low, high, visit)
	low, high = self:part_of(low, high)
	if low then
		blocks.each(low, high, visit)
	end
end

function Space:outdate_all(low, high)
	self:each_block(low, high, function(hash) self:outdate(hash, true) end)
end

function Space:store(first, count, runs)
	self.edition = self.edition + (self.native:store(first, count, runs, rules.boxes) and 1 or 0)
end

-- Says whether they could all be read by themselves.
function Space:read_nodes(positions)
	for _, pos in ipairs(positions) do
		local shape = blocks.read_node(pos, self.rules)
		if not shape then
			return false
		end
		self:store(pos, 1, { shape, 1 })
	end
	return true
end

function Space:read_block(hash)
	if type(self.outdated[hash]) == "table" and self:read_nodes(self.outdated[hash]) then
		self.outdated[hash] = nil
		return
	end
	local corner = blocks.corner_of(hash)
	local runs, has_connected = blocks.read(corner, self.rules)
	self:store(corner, blocks.VOLUME, runs)
	self.block_count = self.block_count + (self.read_at[hash] and 0 or 1)
	self.read_at[hash], self.outdated[hash], self.has_connected[hash] = core.get_us_time(), nil, has_connected or nil
end

-- Reads one block that has changed, and says whether there was one.
function Space:catch_up()
	local hash = next(self.outdated)
	if hash then
		self:read_block(hash)
	end
	return hash ~= nil
end

-- Reads the blocks of a box that are missing, outdated, or older than the space's `lifetime`, if it has one.
function Space:read(low, high, pause)
	if self.is_whole then
		while self:catch_up() do
			pause()
		end
		return
	end
	local oldest = core.get_us_time() - (self.lifetime or math.huge)
	self:each_block(low, high, function(hash)
		if self.outdated[hash] or (self.read_at[hash] or oldest) <= oldest then
			self:read_block(hash)
			pause()
		end
	end)
	self.is_whole = self.is_whole or low == self.low and high == self.high
end

-- Reads a box, and brings the agent's chart of it up to date.
function Space:prepare(agent, low, high, pause)
	self:read(low, high, pause)
	while self.native:refresh(agent, low, high) do
		pause()
	end
end

return Space

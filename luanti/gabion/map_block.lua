-- The map's blocks of 16 nodes a side. Each is named by the engine's hash of its position in blocks.

local SIDE = 16

local map_block = { SIDE = SIDE, VOLUME = SIDE ^ 3 }

local function block_of(coordinate)
	return math.floor(math.round(coordinate) / SIDE)
end

-- As core.hash_node_position, with no table to make.
local function hash(x, y, z)
	return ((z + 32768) * 65536 + y + 32768) * 65536 + x + 32768
end

function map_block.at(pos)
	return hash(block_of(pos.x), block_of(pos.y), block_of(pos.z))
end

-- The lowest and the highest node of a block.
function map_block.bounds(block)
	local low = vector.multiply(core.get_position_from_hash(block), SIDE)
	return low, vector.add(low, SIDE - 1)
end

-- Calls visit with each block that holds a part of this box.
function map_block.each(low, high, visit)
	for z = block_of(low.z), block_of(high.z) do
		for y = block_of(low.y), block_of(high.y) do
			for x = block_of(low.x), block_of(high.x) do
				visit(hash(x, y, z))
			end
		end
	end
end

return map_block

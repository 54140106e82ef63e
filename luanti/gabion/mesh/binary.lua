-- Little-endian numbers in a string, by offsets from 0. A fault is raised as an error that holds only its message.

local binary = {}

-- The most coordinates or indices of a mesh.
binary.MAX_NUMBERS = 3 * 2 ^ 21

local function need(value, problem)
	return value or error(problem, 0)
end
binary.need = need

function binary.unsigned(bytes, offset, size)
	need(offset >= 0 and offset + size <= #bytes, "the file is cut short")
	local value = 0
	for index = offset + size, offset + 1, -1 do
		value = value * 256 + bytes:byte(index)
	end
	return value
end

function binary.float_of(bits)
	local exponent, fraction = math.floor(bits / 2 ^ 23) % 256, bits % 2 ^ 23
	need(exponent < 255, "a number is not finite")
	local size = exponent == 0 and 0 or (fraction + 2 ^ 23) * 2 ^ (exponent - 150)
	return bits >= 2 ^ 31 and -size or size
end

return binary

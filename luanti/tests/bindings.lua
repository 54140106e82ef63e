-- Calls every binding with wrong arguments, outside a server: luajit bindings.lua LIBRARY
-- On a patched engine any mod can reach them, so each call must return, or raise an error that begins "gabion: ".

local native = assert(package.loadlib(assert(arg[1], "give the path of gabion_native.so"), "luaopen_gabion"))()

local function at(x, y, z)
	return { x = x, y = y, z = z }
end

local POLE, OTHER = at(0, 0, 0), at(5, 1, 2)
local PIECE = { pos = at(1, 0, 0), from = POLE, to = OTHER, level = 1 }
local TETRAHEDRON, FACES = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1 }, { 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3 }

local function fence()
	local made = native.new_fence({ 0.5 }, 0.1)
	made:add_pole(POLE)
	made:add_pole(OTHER)
	made:add_pole(at(9, 9, 9))
	made:add_span(POLE, OTHER)
	return made
end

local AGENT = { width = 0.6, height = 0.4, depth = 0.6, radius = 0 }
local AIR = { 0, 2, 2, 1, 1, 1, 0, 4092 }
local BOXES = { [2] = { -0.5, -0.5, -0.5, 0.5, 0, 0.5 } }

local function space()
	local made = native.new_space(POLE, OTHER)
	for corner = 0, 7 do
		made:store(at(corner % 2 * -16, math.floor(corner / 2) % 2 * -16, math.floor(corner / 4) * -16), 4096, AIR, BOXES)
	end
	made:refresh(AGENT, POLE, OTHER)
	return made
end

local function search()
	return space():search(AGENT, POLE, POLE, OTHER, OTHER)
end

local closed = fence()
closed:close()
local trap = setmetatable({}, { __index = function() error("a metamethod ran") end })
local SAVED = fence():save()

local WRONG = {
	false, 0, -1, 0.5, 1e-30, 2 ^ 31, 2 ^ 53, -math.huge, 0 / 0, "", "\255\0", SAVED:sub(1, -2), print, {}, trap, closed,
	io.stdout, space(), at(0 / 0, 0, 0), at(0, 0, 0), at(65536, 65536, 65536), at(-65536, 0, 1e-9), at(1e300, 0, 0),
	at("1", 2, 3), { 1e30, 0, 0 }, { 0, 1, 99 }, { -1, 0 / 0, {} }, { pos = POLE, from = POLE, to = POLE, level = 16 },
	{ max_boxes = 2 ^ 31 }, { spacing = 1e-7 }, { spacing = 1e9 }, { target_iou = 2 }, { enclose = 1 },
	{ width = 16, height = 0, depth = 0, radius = 0 }, { width = 1, height = 1, depth = 1, radius = 16 },
}

-- Each is a call that works: the maker of its object, if it is a method; its name; its arguments.
local CALLS = {
	{ false, "fit_boxes", TETRAHEDRON, FACES, { max_boxes = 2, spacing = 0.2 } },
	{ false, "fence_slices", POLE, at(0.5, 0.5, 0), 0.1, 16, true },
	{ false, "new_fence", { 0.5, 1.5 }, 0.1 },
	{ false, "load_fence", SAVED },
	{ false, "new_space", POLE, OTHER },
	{ fence, "save" },
	{ fence, "span_count" },
	{ fence, "close" },
	{ fence, "add_pole", at(3, 3, 3) },
	{ fence, "remove_pole", POLE },
	{ fence, "flip_pole", POLE },
	{ fence, "set_powered", POLE, true },
	{ fence, "pole", POLE },
	{ fence, "add_span", POLE, at(9, 9, 9) },
	{ fence, "remove_span", POLE, OTHER },
	{ fence, "span_pieces", POLE, OTHER },
	{ fence, "pieces", POLE, OTHER },
	{ fence, "set_broken", PIECE, true },
	{ fence, "pick", at(2, 0, -2), at(0, 0, 1), 5, 0.2, false },
	{ fence, "touch", POLE, OTHER },
	{ fence, "next_spark", PIECE, 0, 100 },
	{ space, "store", POLE, 4096, AIR, BOXES },
	{ space, "is_clear", AGENT, POLE, OTHER, true },
	{ space, "farthest_clear", AGENT, POLE, OTHER },
	{ space, "refresh", AGENT, POLE, OTHER },
	{ space, "outdated_tiles", AGENT },
	{ space, "anchor", AGENT, POLE },
	{ space, "nearest", AGENT, POLE, 3 },
	{ space, "nearest_in", AGENT, 0, OTHER, POLE, OTHER },
	{ space, "snap", AGENT, POLE, OTHER, 1.5 },
	{ space, "search", AGENT, POLE, POLE, OTHER, OTHER },
	{ search, "step" },
}

local tried, refused = 0, 0

-- Makes the call with one argument replaced, or with none if position is 0.
local function try(call, position, value)
	local make, name = call[1], call[2]
	local arguments = make and { make(), unpack(call, 3) } or { unpack(call, 3) }
	local callee, count = (make and arguments[1] or native)[name], #arguments
	arguments[position] = value
	local ok, problem = pcall(callee, unpack(arguments, 1, count))
	assert(ok or (position > 0 and problem:find("^gabion: ")), ("%s, argument %d: %s"):format(name, position, problem))
	tried, refused = tried + 1, refused + (ok and 0 or 1)
	return count
end

for _, call in ipairs(CALLS) do
	for position = 1, try(call, 0) do
		-- The last round passes nil.
		for index = 1, #WRONG + 1 do
			try(call, position, WRONG[index])
		end
	end
end
assert(refused > tried / 2, "most wrong arguments should be refused")
print(("bindings: %d calls, %d refused, no crash"):format(tried, refused))

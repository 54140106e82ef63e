-- Checks that the template and each language have exactly the mod's strings: luajit translations.lua FILE...
-- The files are the mod's sources, its mod.conf, and those of locale/.

local function read(path)
	local file = assert(io.open(path, "rb"))
	local content = file:read("*a")
	file:close()
	return content
end

local problems = 0

local function complain(path, problem, text)
	print(("%s: %s: %s"):format(path, problem, text))
	problems = problems + 1
end

local function placeholders(text)
	local found = {}
	for digit in text:gmatch("@(%d)") do
		found[#found + 1] = digit
	end
	table.sort(found)
	return table.concat(found)
end

-- The strings as a .tr file spells them, and the paths of those files.
local strings, locales = {}, {}

for _, path in ipairs(arg) do
	if path:find("%.lua$") then
		for call in read(path):gmatch("%f[%w_]S(%b())") do
			local text = call:match('^%(%s*"([^"]*)"%s*[,)]')
			if text then
				strings[text:gsub("=", "@="):gsub("\\n", "@n")] = true
			else
				complain(path, "S must be given one plain string", call)
			end
		end
	elseif path:find("mod%.conf$") then
		strings[read(path):match("\ndescription = ([^\n]+)")] = true
	else
		locales[#locales + 1] = path
	end
end

for _, path in ipairs(locales) do
	local content, seen = read(path), {}
	if not content:find("^# textdomain: gabion\n") then
		complain(path, "the first line must be", "# textdomain: gabion")
	end
	for line in content:gmatch("\n([^#\n][^\n]*)") do
		local text, translation = line:match("^(.-[^@])=(.*)$")
		if not strings[text] or seen[text] then
			complain(path, "not in the mod, or here twice", line)
		elseif path:find("%.tr$") and (translation == "" or placeholders(translation) ~= placeholders(text)) then
			complain(path, "empty, or with other placeholders", line)
		end
		seen[text or line] = true
	end
	for text in pairs(strings) do
		if not seen[text] then
			complain(path, "missing", text)
		end
	end
end

assert(next(strings) and #locales > 0, "give the mod's files")
print(("translations: %d files, %d problems"):format(#locales, problems))
os.exit(problems == 0 and 0 or 1)

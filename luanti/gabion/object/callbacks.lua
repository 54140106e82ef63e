-- The callbacks that make a parent act for its whole object. Each wraps the definition's own, if it has one.

local import = ...
local actions = import("object/actions")
local parts = import("object/parts")
local rotation = import("rotation")

local callbacks = {}

-- By key, a function from the definition's own callback and the object to what takes its place, if anything does.
local WRAP = { on_dig = actions.on_dig }

function WRAP.on_construct(own, object)
	return function(pos)
		if object.is_adopted then
			parts.fit_children_soon(pos)
		else
			parts.fit_children(pos, core.get_node(pos))
		end
		return own and own(pos)
	end
end

function WRAP.on_destruct(own)
	return function(pos)
		parts.remove_children(pos, core.get_node(pos))
		return own and own(pos)
	end
end

function WRAP.on_rotate(own, object)
	if own ~= false and (own or not object.is_adopted or rotation.can_turn(object.name)) then
		return actions.on_rotate(own)
	end
end

function WRAP.on_blast(own, object)
	return #object.offsets > 0 and actions.on_blast(object.name, own)
end

-- An adopted node may copy its metadata into its drop, where the list of its children does not belong.
function WRAP.preserve_metadata(own, object)
	return own and object.is_adopted and function(pos, node, fields, ...)
		fields[parts.CHILDREN_KEY] = nil
		return own(pos, node, fields, ...)
	end
end

function WRAP.after_dig_node(own, object)
	return own and object.is_adopted and function(pos, node, metadata, ...)
		if metadata and metadata.fields then
			metadata.fields[parts.CHILDREN_KEY] = nil
		end
		return own(pos, node, metadata, ...)
	end
end

-- By wrapper: {own, object}.
local wrapped = {}

-- A definition's callback without the wrapper.
function callbacks.own(def, key)
	if wrapped[def[key]] then
		return wrapped[def[key]].own
	end
	return def[key]
end

-- The wrappers that this definition lacks for the object, by key: all at first, and later those that were overridden.
function callbacks.missing(def, object)
	local missing = {}
	for key, wrap in pairs(WRAP) do
		local present, own = wrapped[def[key]], callbacks.own(def, key)
		local wrapper = not (present and present.object == object) and wrap(own, object)
		if wrapper then
			missing[key], wrapped[wrapper] = wrapper, { own = own, object = object }
		end
	end
	return missing
end

return callbacks

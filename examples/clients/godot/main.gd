# Follows the harbour of the sample town through a morning. See ../README.md.
extends SceneTree

var tyrell = preload("tyrell.gd").new()
var bodies := {}


func _initialize() -> void:
	root.add_child(tyrell)
	tyrell.connect("opened", self, "_play")
	tyrell.connect("event", self, "_on_event")
	tyrell.connect("closed", self, "_fail", ["cannot reach the service, or the token is wrong."])
	var url := OS.get_environment("TYRELL_URL")
	tyrell.open(url if url else "http://127.0.0.1:2019", OS.get_environment("TYRELL_TOKEN"))


func _play() -> void:
	var results := {}
	for step in [
		["seed", {}],
		["subscribe", {"events": ["embody", "step", "disembody"]}],
		["focus", {"regions": ["harbour"]}],
		["set_need", {"id": "oda", "need": "hunger", "level": 0.9}],
		["advance", {"minutes": 120}],  # The events that a call causes come before its reply.
		["hash", {}],
	]:
		var reply: Dictionary = yield(tyrell.request(step[0], step[1]), "finished")
		if reply.has("error"):
			_fail(reply.error.message)
			return
		results[step[0]] = reply.result

	print("seed ", results["seed"])
	var ids := bodies.keys()
	ids.sort()
	for id in ids:
		print(id, ": ", bodies[id].action)
	print("hash ", results["hash"])
	quit()


func _on_event(data: Dictionary) -> void:
	if data.event == "disembody":
		bodies.erase(data.id)
	else:
		bodies[data.id] = data


func _fail(problem: String) -> void:
	printerr(problem)
	quit(1)

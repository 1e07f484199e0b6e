# A client for `tyrell serve`, for Godot 3. Add it to the scene tree, and call `open`.
#
# Godot reads every JSON number as a float. So call ids are strings here, as hashes and seeds are
# in the protocol; pass a count such as `seq` through int() before using it as a key or an index.
extends Node

signal opened
# The connection failed or was lost. Calls that were waiting have finished with an error.
signal closed
signal event(data)

const UNAVAILABLE = -32006
const BUFFER_KB = 16384
const BUFFER_PACKETS = 4096


class Call:
	# `reply` has either "result", or "error" with "code" and "message".
	signal finished(reply)


var _socket := WebSocketClient.new()
var _waiting := {}
var _last_id := 0


func _init() -> void:
	# The default of 64 kB is too little for a crowd's events.
	_socket.set_buffers(BUFFER_KB, BUFFER_PACKETS, BUFFER_KB, BUFFER_PACKETS)
	_socket.connect("connection_established", self, "_on_opened")
	_socket.connect("data_received", self, "_on_message")
	_socket.connect("connection_error", self, "_on_closed")
	_socket.connect("connection_closed", self, "_on_closed")


func _process(_delta: float) -> void:
	_socket.poll()


# `url` is the service's, such as "http://127.0.0.1:2019".
func open(url: String, token: String) -> void:
	var address := "ws" + url.trim_prefix("http").trim_suffix("/") + "/ws"
	if _socket.connect_to_url(address, [], false, ["Authorization: Bearer " + token]) != OK:
		call_deferred("_on_closed")


# Use it as `var reply = yield(tyrell.request("now"), "finished")`.
func request(method: String, params := {}) -> Call:
	_last_id += 1
	var id := str(_last_id)
	_waiting[id] = Call.new()
	if _socket.get_connection_status() == WebSocketClient.CONNECTION_CONNECTED:
		var message := {"jsonrpc": "2.0", "id": id, "method": method, "params": params}
		_socket.get_peer(1).put_packet(to_json(message).to_utf8())
	else:
		call_deferred("_abandon", id)
	return _waiting[id]


func _on_opened(_protocol: String) -> void:
	_socket.get_peer(1).set_write_mode(WebSocketPeer.WRITE_MODE_TEXT)
	emit_signal("opened")


func _on_message() -> void:
	var message: Dictionary = parse_json(_socket.get_peer(1).get_packet().get_string_from_utf8())
	if message.has("id"):
		_finish(message.id, message)
	else:
		for data in message.params.events:
			emit_signal("event", data)


func _on_closed(_was_clean := false) -> void:
	for id in _waiting.keys():
		_abandon(id)
	emit_signal("closed")


func _abandon(id: String) -> void:
	_finish(id, {"error": {"code": UNAVAILABLE, "message": "there is no connection."}})


func _finish(id, reply: Dictionary) -> void:
	var waiting: Call = _waiting.get(id)
	if _waiting.erase(id):
		waiting.emit_signal("finished", reply)

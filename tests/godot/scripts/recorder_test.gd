extends "test_case.gd"
## Decisions of a game's own rules, and their log.

const LOG := "user://logs/log.jsonl"

var recorder := WitsRecorder.new()


func _ready():
	DirAccess.remove_absolute(LOG)
	recorder.random.seed = 1
	recorder.open(LOG)


func read_lines(path = LOG):
	return Array(FileAccess.get_file_as_string(path).split("\n", false))


func test_it_writes_the_sample_and_continues_after_a_crash():
	recorder.name_team(0, "Rats", ["rät", "rät"])
	recorder.set_player(0, WitsRanker.new())
	recorder.set_player(1, "human")
	var rows := [{skill = &"hit", damage = 3}, {"skill": "mend", "healing": 9.25}]
	check_equal(recorder.record(WitsDecision.new(1, {"unit": "mage", "hp": 0.5}, rows), 1), 1)
	recorder.exploration = 1
	var columns := {"skill": ["bite"], "damage": PackedInt32Array([2])}
	recorder.record(WitsDecision.new(0, {"unit": "rät", "hp": 1}, columns), 0)
	recorder.finish_battle([-1, 1], 1)
	recorder.record(WitsDecision.new(0, {}, [{}]), 0)
	recorder.close()
	var sample = read_lines("res://samples/version1.jsonl")
	check_equal(read_lines(), sample)
	var file := FileAccess.open(LOG, FileAccess.READ_WRITE)
	file.seek_end()
	file.store_string('{"team": 0, "sta')
	file.close()
	check_equal(recorder.open(LOG), OK)
	check_equal(read_lines(), sample + ['{"team": 0, "sta', sample[0]])


func test_numbers_come_back_as_they_were():
	var values := PackedFloat32Array([0.1, 1.0 / 3, -1e-20, 3e30, 16777216, 0])
	recorder.record(WitsDecision.new(0, {"on": true}, {"x": values}), 0)
	recorder.finish_battle([1])
	check_equal(PackedFloat32Array(JSON.parse_string(read_lines()[1]).candidates.x), values)


func test_a_thousand_candidates_are_sampled_and_explored_by_skill():
	var skills := PackedStringArray()
	skills.resize(1000)
	skills.fill("move")
	skills[617] = "strike"
	var decision := WitsDecision.new(0, {}, {"skill": skills, "at": range(1000)})
	recorder.exploration = 0.5
	var played := range(200).map(func(_turn): return recorder.record(decision, 5))
	recorder.finish_battle([1])
	check(played.count(5) in range(75, 125) and played.count(617) in range(30, 70), played)
	var lines = read_lines()
	for turn in 200:
		var line = JSON.parse_string(lines[turn + 1])
		check_equal(line.candidates.at[line.choice], played[turn])
		check(line.candidates.at.size() == 32 and "strike" in line.candidates.skill)
		check(line.has("explored") or played[turn] == 5)


func test_it_refuses_what_could_not_be_read_back():
	var refusals := {
		"'hp' is NaN or infinite": WitsDecision.new(0, {"hp": NAN}, [{}]),
		"'hp' is both": WitsDecision.new(0, {"hp": "low"}, [{}]),
		"'x' is NaN or infinite": WitsDecision.new(0, {}, [{"x": -INF}]),
		"no candidate 0 among 0": WitsDecision.new(0, {}, []),
		"'b' has 1 values for 2": WitsDecision.new(0, {}, {"a": [1, 2], "b": [1]}),
		"'a' is both a number and an id": WitsDecision.new(0, {}, [{"a": 1}, {"a": "x"}]),
		"not Vector2": WitsDecision.new(0, {"at": Vector2.ONE}, [{}]),
		"name must be a String": WitsDecision.new(0, {}, [{3: 1}]),
		"no team -1": WitsDecision.new(-1, {}, [{}]),
	}
	for words in refusals:
		check_equal(recorder.record(refusals[words], 0), 0)
		check_logged(words)
	recorder.record(WitsDecision.new(1, {}, [{}]), 0)
	check(recorder.finish_battle([1]) != OK)
	check_logged("each team that chose needs a finite outcome")
	check_equal(read_lines().size(), 1)
	FileAccess.open("user://notes.txt", FileAccess.WRITE).store_string("mine")
	check(recorder.open("user://notes.txt") != OK)
	check_logged("not a Wits log")
	check_equal(FileAccess.get_file_as_string("user://notes.txt"), "mine")


func test_two_recorders_share_a_log():
	DirAccess.remove_absolute(LOG)
	var recorders := [WitsRecorder.new(), WitsRecorder.new()]
	for each in recorders:
		each.open(LOG)
	for number in 6:
		recorders[number % 2].finish_battle([number])
	var outcomes = read_lines().filter(func(line): return "outcomes" in str(line))
	check_equal(outcomes.size(), 6)

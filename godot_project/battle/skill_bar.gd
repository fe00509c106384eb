extends HBoxContainer
## A button for each skill of the acting unit.

signal skill_chosen(skill: String)


func show_skills(battle: WitsBattle, enabled: bool, candidates: Array) -> void:
	for button: Node in get_children():
		remove_child(button)
		button.queue_free()
	if battle.is_over():
		return
	var actor := battle.get_actor()
	var legal := candidates.map(func(c: Dictionary) -> String: return c.skill)
	var skills: Array = battle.scenario.get_unit(battle.get_unit(actor).id).skills
	var group := ButtonGroup.new()
	for skill: String in skills + ([""] if "" in legal else []):
		var button := Button.new()
		button.text = "%s\n%s" % [BattleLog.skill_name(battle, skill), _price(battle, skill)]
		button.disabled = not enabled or skill not in legal
		button.toggle_mode = true
		button.button_group = group
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		button.add_theme_font_size_override("font_size", 14)
		button.pressed.connect(skill_chosen.emit.bind(skill))
		add_child(button)


func _price(battle: WitsBattle, skill: String) -> String:
	var rounds := battle.get_cooldown(battle.get_actor(), skill)
	if rounds > 0:
		return "ready in %d" % rounds
	var cost: int = battle.scenario.get_skill(skill).get("mp_cost", 0)
	return "%d MP" % cost if cost > 0 else "free"

<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for category, variants in categories %}
<question type="category"><category><text>$course$/top/{{ title }}/{{ category }}</text></category></question>
{% for name, text in variants %}
<question type="cloze">
<name><text>{{ category }}: {{ name }}</text></name>
<questiontext format="html"><text>{{ text }}</text></questiontext>
<generalfeedback format="html"><text></text></generalfeedback>
<penalty>0.3333333</penalty>
<hidden>0</hidden>
</question>
{% endfor %}
{% endfor %}
</quiz>

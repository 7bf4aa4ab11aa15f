<question type="cloze">
<name><text>{{ name }}</text></name>
<questiontext format="html"><text>{{ cloze.text }}</text></questiontext>
<generalfeedback format="html"><text>{{ cloze.feedback }}</text></generalfeedback>
<penalty>0.3333333</penalty>
<hidden>0</hidden>
</question>

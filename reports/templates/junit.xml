<?xml version="1.0" encoding="UTF-8"?>
{% macro count(checks, standing) %}{{ checks|selectattr("standing", "eq", standing)|list|length }}{% endmacro %}
{% macro counts(checks) %}tests="{{ checks|length }}" failures="{{ count(checks, "fail") }}" errors="{{ count(checks, "unsettled") }}"{% endmacro %}
{% set all = namespace(checks=[]) %}
{% for section in sections %}{% set all.checks = (all.checks + section.checks)|list %}{% endfor %}
<testsuites name="{{ title }}" {{ counts(all.checks) }}>
{% for section in sections if section.checks %}
  <testsuite name="{{ section.title }}" {{ counts(section.checks) }} skipped="{{ count(section.checks, "neutral") }}" time="{{ section.seconds|seconds }}">
  {% for check in section.checks %}
    <testcase classname="{{ section.title }}" name="{{ check.name }}" time="{{ check.seconds|seconds }}">
    {% if check.standing == "fail" %}
      <failure message="{{ check.message }}">{{ check.details or check.message }}</failure>
    {% elif check.standing == "unsettled" %}
      <error message="{{ check.message }}">{{ check.details or check.message }}</error>
    {% elif check.standing == "neutral" %}
      <skipped message="{{ check.message }}"/>
    {% else %}
      <system-out>{{ check.message }}</system-out>
    {% endif %}
    </testcase>
  {% endfor %}
  </testsuite>
{% endfor %}
</testsuites>

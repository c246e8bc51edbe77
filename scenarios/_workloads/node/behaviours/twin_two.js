// For the behaviour `names`: the same name, at the same line, as in its twin.
"use strict";

const { spin } = require("../work");

/** @param {number} nanos */
function twin(nanos) {
  spin(nanos);
}

module.exports = { twin };

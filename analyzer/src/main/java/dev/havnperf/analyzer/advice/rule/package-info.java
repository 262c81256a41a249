/**
 * The advice rules, one file each, and the facts that they read. A rule is a pure function of one
 * warehouse's history, and holds its threshold, its evidence and its wording.
 */
@NullMarked
package dev.havnperf.analyzer.advice.rule;

import org.jspecify.annotations.NullMarked;

/**
 * Reads the shape of a model's query with JSqlParser. Rewrites are edits of the user's own text,
 * never a print of the syntax tree, so comments, layout and dialect survive them.
 */
@NullMarked
package dev.havnperf.analyzer.advice.shape;

import org.jspecify.annotations.NullMarked;

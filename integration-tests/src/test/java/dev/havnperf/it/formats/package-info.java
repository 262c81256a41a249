/**
 * History that releases wrote, one fixture for each format, which every later release must open.
 */
package dev.havnperf.it.formats;

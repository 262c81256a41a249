/** Advice and the critical path, on pipelines that really ran through the driver. */
package dev.havnperf.it.advice;

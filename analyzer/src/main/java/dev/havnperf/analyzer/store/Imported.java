package dev.havnperf.analyzer.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What importing one file did.
 *
 * @param pipelineRunId the run, where the file holds exactly one
 * @param alreadyPresent builds that the history had before
 * @param notes what the file could not tell
 */
public record Imported(
    String source,
    @Nullable String pipelineRunId,
    long builds,
    long alreadyPresent,
    List<String> notes) {}

package dev.havnperf.analyzer.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.havnperf.analyzer.store.Location;
import dev.havnperf.analyzer.store.UnusableInputException;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.HistoryFolder;
import dev.havnperf.core.settings.LineageTransport;
import dev.havnperf.core.settings.Setting;
import dev.havnperf.core.settings.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Where runs are sent. There is no default address: nothing is sent unless the user named one. */
public final class Destination {
  private final String name;
  private final String key;
  private final Supplier<Sink> opener;

  private Destination(String format, String shown, String address, Supplier<Sink> opener) {
    this.name = format + " " + shown;
    this.key = UUID.nameUUIDFromBytes((format + " " + address).getBytes(UTF_8)).toString();
    this.opener = opener;
  }

  /** The configured OTLP collector. */
  public static Destination otlp(Settings settings) {
    URI given = url(settings, Setting.TELEMETRY_OPENTELEMETRY_ENDPOINT, "http://localhost:4318");
    URI endpoint = withPath(given, "v1/traces");
    return new Destination(
        "OTLP", shown(endpoint), endpoint.toString(), () -> new OtlpSink(endpoint, settings));
  }

  /** The configured OpenLineage server or file, for the histories at {@code locations}. */
  public static Destination openLineage(Settings settings, List<Location> locations) {
    Supplier<LineageEvents> events =
        () ->
            new LineageEvents(
                settings.get(Setting.TELEMETRY_OPENLINEAGE_NAMESPACE),
                build -> warehousePath(build, locations));
    if (settings.get(Setting.TELEMETRY_OPENLINEAGE_TRANSPORT) == LineageTransport.FILE) {
      Path file =
          required(settings, Setting.TELEMETRY_OPENLINEAGE_PATH, "lineage.jsonl")
              .toAbsolutePath()
              .normalize();
      return new Destination(
          "OpenLineage",
          "file " + file,
          file.toString(),
          () -> new LineageFileSink(file, events.get()));
    }
    URI endpoint =
        withPath(
            url(settings, Setting.TELEMETRY_OPENLINEAGE_URL, "http://localhost:5000"),
            settings.get(Setting.TELEMETRY_OPENLINEAGE_ENDPOINT));
    return new Destination(
        "OpenLineage",
        shown(endpoint),
        endpoint.toString(),
        () -> new LineageHttpSink(endpoint, settings, events.get()));
  }

  /** Its format and where it is, without any part of a URL that could be a secret. */
  public String name() {
    return name;
  }

  /** Differs between addresses, so that a new one is sent everything. */
  String key() {
    return key;
  }

  Sink open() {
    return opener.get();
  }

  /** The warehouse's file where its history lies beside it, even if it is gone; else its name. */
  private static String warehousePath(Build build, List<Location> locations) {
    String name = String.valueOf(build.details().warehouse());
    for (Location location : locations) {
      Path folder = location.folder();
      if (String.valueOf(folder.getFileName()).equals(name + HistoryFolder.SUFFIX)) {
        return folder.resolveSibling(name).toString();
      }
      Path file = location.warehouse();
      if (file != null && String.valueOf(file.getFileName()).equals(name)) {
        return file.toString();
      }
    }
    return name;
  }

  /** The URL with the protocol's path after its own, unless it ends in that already. */
  private static URI withPath(URI url, String path) {
    String own = url.getRawPath().replaceAll("/+$", "");
    String suffix = "/" + path.replaceAll("^/+|/+$", "");
    String query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
    String whole = own.endsWith(suffix) || suffix.equals("/") ? own : own + suffix;
    try {
      return new URI(url.getScheme() + "://" + url.getRawAuthority() + whole + query);
    } catch (URISyntaxException e) {
      throw new UnusableInputException("'" + path + "' is not a URL's path; percent-encode it");
    }
  }

  private static URI url(Settings settings, Setting<Optional<String>> setting, String example) {
    String problem;
    try {
      URI url = new URI(required(settings, setting, example).strip());
      String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
      if (!scheme.matches("https?") || url.getHost() == null || url.getPort() > 65_535) {
        problem = " must be an http or https URL such as " + example;
      } else if (url.getRawUserInfo() != null) {
        problem = " must not hold a user or password; set headers or api_key instead";
      } else {
        return url;
      }
    } catch (URISyntaxException e) {
      problem = " is not a URL; write it like " + example;
    }
    throw new UnusableInputException(setting.name() + problem);
  }

  private static <T> T required(Settings settings, Setting<Optional<T>> setting, String example) {
    return settings
        .get(setting)
        .orElseThrow(
            () ->
                new UnusableInputException(
                    "%1$s is not set; give it in project.yml or with --set %1$s=%2$s"
                        .formatted(setting.name(), example)));
  }

  private static String shown(URI url) {
    return "endpoint " + url.getScheme() + "://" + url.getRawAuthority();
  }
}

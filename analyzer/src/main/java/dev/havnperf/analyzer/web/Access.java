package dev.havnperf.analyzer.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.havnperf.analyzer.store.UnusableInputException;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Header;
import io.javalin.http.UnauthorizedResponse;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where the server listens, and who may read and write there. Immutable. */
public final class Access {
  private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9._~+/=-]{16,512}");
  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+)");
  private static final Pattern ORIGIN = Pattern.compile("https?://((.+?)(:\\d+)?)");
  private static final Pattern IP_ADDRESS = Pattern.compile("(\\d+\\.){3}\\d+|\\[[\\da-f:.]+]");
  private static final Set<String> LOOPBACK_NAMES = Set.of("localhost", "127.0.0.1", "[::1]");

  private final String host;
  private final InetAddress address;
  private final @Nullable String token;
  private final boolean readOnly;
  private final Set<String> publicNames = new HashSet<>();

  /**
   * Settles the rules for one server.
   *
   * @param publicNames further names by which browsers reach it, as through a proxy
   * @throws UnusableInputException if other machines could reach it without a token
   */
  public Access(String host, @Nullable String token, boolean readOnly, List<String> publicNames) {
    this.address = resolve(host);
    this.host = lowerCase(host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host);
    this.token = token;
    this.readOnly = readOnly;
    publicNames.forEach(name -> this.publicNames.add(lowerCase(name).replaceFirst(":\\d+$", "")));
    if (token == null && !address.isLoopbackAddress()) {
      throw new UnusableInputException(
          "other machines can reach " + host + "; give a token with --token, or leave --host out");
    }
    if (token != null && !TOKEN.matcher(token).matches()) {
      throw new UnusableInputException(
          "a token is 16 to 512 letters, digits or ._~+/=- characters;"
              + " 'openssl rand -hex 16' makes one");
    }
  }

  InetAddress address() {
    return address;
  }

  /** The host part of a URL that reaches the server from this machine. */
  String localName() {
    return address.isAnyLocalAddress() ? "localhost" : host;
  }

  boolean writable() {
    return !readOnly;
  }

  /** Refuses a name that is not ours: another site could point its own name at this address. */
  void checkHost(Context request) {
    String name = lowerCase(request.req().getServerName());
    boolean ours =
        name.equals(host)
            || LOOPBACK_NAMES.contains(name)
            || publicNames.contains(name)
            || (address.isAnyLocalAddress() && IP_ADDRESS.matcher(name).matches());
    if (!ours) {
      throw new ForbiddenResponse(
          "this server does not answer to the name in the Host header;"
              + " if it should, start it with --allow-host NAME");
    }
  }

  /** Refuses what a browser sends on behalf of another site. Other clients send neither header. */
  void checkOrigin(Context request) {
    String origin = request.header(Header.ORIGIN);
    String site = request.header("Sec-Fetch-Site");
    if ((origin != null && !isOwn(origin, request))
        || "cross-site".equals(site)
        || "same-site".equals(site)) {
      throw new ForbiddenResponse("requests from other sites are refused");
    }
  }

  void checkRead(Context request) {
    if (token != null) {
      requireToken(request, token);
    }
  }

  void checkWrite() {
    if (readOnly) {
      throw new ForbiddenResponse("this server was started with --read-only");
    }
  }

  static void requireToken(Context request, String expected) {
    Matcher bearer = BEARER.matcher(String.valueOf(request.header(Header.AUTHORIZATION)));
    if (!bearer.matches()
        || !MessageDigest.isEqual(bearer.group(1).getBytes(UTF_8), expected.getBytes(UTF_8))) {
      request.header(Header.WWW_AUTHENTICATE, "Bearer");
      throw new UnauthorizedResponse(
          "the token is missing or wrong; send the header 'Authorization: Bearer TOKEN'");
    }
  }

  /** A proxy may replace the Host header, so its public name counts as well. */
  private boolean isOwn(String origin, Context request) {
    Matcher parts = ORIGIN.matcher(lowerCase(origin));
    return parts.matches()
        && (parts.group(1).equalsIgnoreCase(request.header(Header.HOST))
            || (publicNames.contains(parts.group(2))
                && !publicNames.contains(lowerCase(request.req().getServerName()))));
  }

  private static InetAddress resolve(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new UnusableInputException(
          "--host " + host + " is not known; give an address of this machine");
    }
  }

  private static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}

package dev.havnperf.analyzer.web;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.havnperf.analyzer.query.NotFoundException;
import dev.havnperf.analyzer.query.OutputJson;
import dev.havnperf.analyzer.query.PlanMissingException;
import dev.havnperf.analyzer.store.UnusableInputException;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/** Writes answers and errors as JSON. */
final class Replies {
  private record Failure(String error) {}

  private Replies() {}

  static void json(Context request, Object answer) {
    request.contentType(ContentType.JSON).result(bytes(answer));
  }

  /** Answers with the cause. What is our own fault also goes to {@code notices}. */
  static void failure(Exception cause, Context request, Consumer<String> notices) {
    int status = statusOf(cause);
    String message = String.valueOf(cause.getMessage());
    if (status == HttpStatus.INTERNAL_SERVER_ERROR.getCode()) {
      message = cause instanceof UnusableInputException ? message : "internal error: " + cause;
      notices.accept("warning: " + request.path() + " failed: " + message);
    }
    json(request.status(status), new Failure(message));
  }

  /** For what Jetty refuses before any route sees it, such as an address that is too long. */
  static boolean refusal(Request request, Response response, Callback done) {
    Failure failure =
        new Failure("the request is refused: " + request.getAttribute(ErrorHandler.ERROR_MESSAGE));
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, ContentType.JSON);
    response.write(true, ByteBuffer.wrap(bytes(failure)), done);
    return true;
  }

  static byte[] bytes(Object answer) {
    try {
      return OutputJson.MAPPER.writeValueAsBytes(answer);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int statusOf(Exception failure) {
    if (failure instanceof HttpResponseException refused) {
      return refused.getStatus();
    } else if (failure instanceof NotFoundException) {
      return HttpStatus.NOT_FOUND.getCode();
    } else if (failure instanceof PlanMissingException) {
      return HttpStatus.CONFLICT.getCode();
    }
    // One with a cause comes from a file or from DuckDB, which is not the caller's doing.
    boolean callers = failure instanceof UnusableInputException && failure.getCause() == null;
    return (callers ? HttpStatus.BAD_REQUEST : HttpStatus.INTERNAL_SERVER_ERROR).getCode();
  }
}

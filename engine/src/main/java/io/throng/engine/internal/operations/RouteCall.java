package io.throng.engine.internal.operations;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_GATEWAY_TIMEOUT;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.SetupException;
import io.throng.model.AdminRequest;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.settings.TextRecord;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One request to one of the game's routes. The caller waits for the {@link #outcome}, and keeps the time. */
public final class RouteCall {
    /** How long a caller waits before it calls {@link #expire}. */
    public static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    public final CompletableFuture<RouteAnswer> outcome = new CompletableFuture<>();

    /** Set by the handler's start or by the caller's giving up, whichever is first. */
    private final AtomicBoolean isClaimed = new AtomicBoolean();

    RouteCall() {}

    /** Answers that the time is up, unless there is an answer already. Any thread. */
    public void expire() {
        String limit = TIME_LIMIT.toSeconds() + " s";
        giveUp(
                "the engine has not got to this request in " + limit,
                HTTP_GATEWAY_TIMEOUT,
                "the game has not answered in " + limit
                        + "; its handler has run, so the request may still take effect");
    }

    /** Answers that the world has stopped, unless there is an answer already. Any thread. */
    void abandon() {
        giveUp(
                "the world has stopped",
                HTTP_UNAVAILABLE,
                "the world stopped before the game answered; its handler has run, so the request may have taken effect");
    }

    RouteCall refuse(int status, String problem) {
        outcome.complete(RouteAnswer.error(status, problem));
        return this;
    }

    /** Runs the handler, unless the caller has given up. The world's thread only. */
    void run(
            String route,
            Consumer<AdminRequest> handler,
            String body,
            Supplier<RequestFields> fields,
            Executor releases,
            GameGuard guard) {
        if (isClaimed.getAndSet(true)) {
            return;
        }
        var request = new Request(route, body, fields, releases, guard);
        try {
            handler.accept(request);
        } catch (BadRequest e) {
            refuse(HTTP_BAD_REQUEST, String.valueOf(e.getMessage()));
        } catch (Throwable e) {
            request.onFailure(e);
        }
    }

    private void giveUp(String ifWaiting, int statusIfRun, String ifRun) {
        if (isClaimed.getAndSet(true)) {
            refuse(statusIfRun, ifRun);
        } else {
            refuse(HTTP_UNAVAILABLE, ifWaiting + "; the request will not be carried out");
        }
    }

    /** Ends a handler because of the caller's mistake, which is not one of the game's exceptions. */
    private static final class BadRequest extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        BadRequest(SetupException cause) {
            super(cause.getMessage(), cause);
        }
    }

    private final class Request implements AdminRequest {
        private final String route;
        private final String body;
        private final Supplier<RequestFields> fields;
        private final Executor releases;
        private final GameGuard guard;
        private boolean isAnswered;

        Request(String route, String body, Supplier<RequestFields> fields, Executor releases, GameGuard guard) {
            this.releases = releases;
            this.route = route;
            this.body = body;
            this.fields = fields;
            this.guard = guard;
        }

        @Override
        public <T extends Record> T read(Class<T> type) {
            TextRecord described = TextRecord.of(type);
            try {
                return type.cast(fields.get().as(described));
            } catch (SetupException e) {
                throw new BadRequest(e);
            }
        }

        @Override
        public String body() {
            return body;
        }

        @Override
        public void answer(Object value) {
            send(() -> RouteAnswer.of(HTTP_OK, requireNonNull(value, "value")));
        }

        @Override
        public void refuse(int status, String reason) {
            send(() -> {
                if (status < 400 || status > 599) {
                    throw new IllegalArgumentException("a refusal's status is " + status + "; use 400 to 599");
                }
                return RouteAnswer.error(status, requireNonNull(reason, "reason"));
            });
        }

        @Override
        public void fail(Throwable cause) {
            guard.checkThread();
            onFailure(requireNonNull(cause, "cause"));
        }

        /** The exception's message stays in the log, since it may hold something that the game would not send. */
        void onFailure(Throwable cause) {
            isAnswered = true;
            guard.report("the route " + route, cause);
            RouteCall.this.refuse(
                    HTTP_INTERNAL_ERROR,
                    "the game's route failed with " + cause.getClass().getName() + "; see the server's log");
        }

        /** An answer that cannot be made fails the request at once, even if the game gives it after its handler has returned. */
        private void send(Supplier<RouteAnswer> answer) {
            guard.checkThread();
            if (isAnswered) {
                throw new IllegalStateException("this request to " + route + " has already been answered");
            }
            isAnswered = true;
            try {
                RouteAnswer made = answer.get();
                releases.execute(() -> outcome.complete(made));
            } catch (RuntimeException e) {
                onFailure(e);
            }
        }
    }
}

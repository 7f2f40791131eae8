package io.throng.testkit;

/** What the admin port would answer to a request: an HTTP status, and a JSON body. */
public record AdminAnswer(int status, String body) {}

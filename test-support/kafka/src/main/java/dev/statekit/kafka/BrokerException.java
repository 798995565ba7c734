package dev.statekit.kafka;

/**
 * A broker could not be started or reached, or it refused a request. The message names the cause and is fit to show.
 *
 * <pre>{@code
 * try (Broker broker = Broker.at(address)) {
 *     run(broker);
 * } catch (BrokerException e) {
 *     System.err.println(e.getMessage());
 * }
 * }</pre>
 */
public final class BrokerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BrokerException(String message) {
        super(message);
    }

    /** Adds the innermost cause to the message: Kafka wraps it in several layers that say nothing. */
    BrokerException(String message, Throwable cause) {
        super(message + ": " + innermost(cause), cause);
    }

    static Throwable innermost(Throwable fault) {
        return fault.getCause() == null ? fault : innermost(fault.getCause());
    }
}

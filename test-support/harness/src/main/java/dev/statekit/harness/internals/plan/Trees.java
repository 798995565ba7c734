package dev.statekit.harness.internals.plan;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Spark's plans and expressions, from Java. */
public final class Trees {
    private Trees() {}

    public static <T> Seq<T> seq(List<T> items) {
        return CollectionConverters.asScala(items).toList();
    }

    public static <T> List<T> list(Seq<T> items) {
        return CollectionConverters.asJava(items);
    }

    /** The node, then all below it. */
    public static <T extends TreeNode<T>> Stream<T> nodes(T tree) {
        return Stream.concat(Stream.of(tree), list(tree.children()).stream().flatMap(Trees::nodes));
    }

    public static <T extends TreeNode<T>, N> Stream<N> all(T tree, Class<N> type) {
        return nodes(tree).filter(type::isInstance).map(type::cast);
    }

    /** Every expression of one node, at any depth. */
    static Stream<Expression> expressions(QueryPlan<?> node) {
        return list(node.expressions()).stream().flatMap(Trees::nodes);
    }

    /** Changes an expression's parts, the innermost first. */
    static Expression changed(Expression expression, UnaryOperator<Expression> change) {
        return change.apply(expression.mapChildren(child -> changed(child, change)));
    }

    /** A copy of the node, with those of these arguments that it has. */
    public static SparkPlan with(SparkPlan node, Map<String, ?> arguments) {
        Object[] all = new Object[node.productArity()];
        for (int i = 0; i < all.length; i++) {
            Object given = arguments.get(node.productElementName(i));
            all[i] = given == null ? node.productElement(i) : given;
        }
        return node.makeCopy(all);
    }
}

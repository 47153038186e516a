//! Reaches every expression of a step or job.

use super::{Container, Context, Expr, Job, Matrix, Step, Value};
use crate::base::collections::IndexSet;

/// Defines one walk, so that the shared and the mutable form cannot miss different keys.
macro_rules! walk {
    ($exprs:ident, $values:ident $(, $mutable:tt)?) => {
        impl Step {
            pub fn $exprs(&$($mutable)? self) -> impl Iterator<Item = &$($mutable)? Expr> {
                let Self { name, run, working_directory, with, env, condition, continue_on_error, timeout_minutes, .. } =
                    self;
                let values = [name, run, working_directory].into_iter().flatten();
                let values = values.chain(with.$values()).chain(env.$values());
                values.flat_map(Value::$exprs).chain(condition).chain(continue_on_error).chain(timeout_minutes)
            }
        }

        impl Container {
            fn $values(&$($mutable)? self) -> impl Iterator<Item = &$($mutable)? Value> {
                let Self { image, credentials, env, ports, volumes, options } = self;
                credentials.$values().chain(env.$values()).chain(ports).chain(volumes).chain([image, options])
            }
        }

        impl Job {
            pub fn $exprs(&$($mutable)? self) -> Vec<&$($mutable)? Expr> {
                let Self { runs_on, outputs, env, name, environment, shell, working_directory, .. } = self;
                let mut values: Vec<&$($mutable)? Value> = Vec::new();
                values.extend(runs_on);
                values.extend(outputs.$values().chain(env.values.$values()));
                values.extend([name, environment, shell, working_directory].into_iter().flatten());
                let Self { container, services, condition, timeout_minutes, continue_on_error, .. } = self;
                let containers = [container].into_iter().flatten().chain(services.$values());
                values.extend(containers.flat_map(Container::$values));
                let mut exprs: Vec<&$($mutable)? Expr> =
                    [condition, timeout_minutes, continue_on_error].into_iter().flatten().collect();
                let Self { strategy, concurrency, call, steps, .. } = self;
                if let Some(strategy) = strategy {
                    exprs.extend(&$($mutable)? strategy.max_parallel);
                    match &$($mutable)? strategy.matrix {
                        Matrix::Legs(legs) => {
                            for leg in legs {
                                values.extend(leg.values.$values());
                            }
                        }
                        Matrix::Computed(expr) | Matrix::ComputedAxis(_, expr) => exprs.push(expr),
                        Matrix::Axis(..) => {}
                    }
                }
                if let Some(concurrency) = concurrency {
                    values.push(&$($mutable)? concurrency.group);
                    exprs.push(&$($mutable)? concurrency.cancel_in_progress);
                }
                if let Some(call) = call {
                    values.extend(call.with.$values());
                    if let Some(secrets) = &$($mutable)? call.secrets {
                        values.extend(secrets.$values());
                    }
                }
                exprs.extend(values.into_iter().flat_map(Value::$exprs));
                for step in steps {
                    exprs.extend(step.$exprs());
                }
                exprs
            }
        }
    };
}

walk!(exprs, values);
walk!(exprs_mut, values_mut, mut);

impl Step {
    /// The contexts that the step's expressions read.
    pub fn reads(&self) -> impl Iterator<Item = &Context> {
        self.exprs().flat_map(Expr::contexts)
    }
}

impl Job {
    /// Each context that the job or one of its steps reads, once.
    pub fn reads(&self) -> IndexSet<&Context> {
        self.exprs().into_iter().flat_map(Expr::contexts).collect()
    }
}

"""A whole class: the platform's download in, reports and its gradebook out."""

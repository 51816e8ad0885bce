"""What these rules add to sheets: extras, obstacles, tracks, stunts' effects and major milestones."""
